; Jmp ($xxFF) takes its high byte from the wrong page.
; expect: wild-jump
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #15
        cmp #15
        bne Skip
        jmp (Vc)                ; <- blame
Skip    PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        org $F300
        .byte $F9
        org $F3FE+FAULT
Vc      .word Skip
        LIBRARY
