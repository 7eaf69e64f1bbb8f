; A counter kept with inc lies under a rare push.
; expect: stack-collision
; frames: 80
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        inc $FA+3*FAULT
        lda $FA+3*FAULT
        sta COLUPF
        jsr Sb
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Sb      lda tick
        and #63
        cmp #63
        bne Skip
        php                     ; <- blame
        plp
Skip    rts
        LIBRARY
