; A pha without pla on every 2nd frame eats the RAM.
; expect: stack-collision
; frames: 80
        include "game.inc"
        POWER_ON 60,100
        PUT $E0,$82
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #1
        cmp #1
        bne Skip
        pha                     ; <- blame
        IF !FAULT
        pla
        ENDIF
Skip    lda $E0
        sta COLUBK
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
