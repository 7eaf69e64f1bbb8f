; An early exit leaves a byte on the stack.
; expect: wild-jump
; frames: 140
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        jsr Sb
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Sb      lda #$33
        pha
        lda tick
        cmp #90
        IF FAULT
        beq Ex
        ENDIF
        pla
Ex      rts                     ; <- blame
        LIBRARY
