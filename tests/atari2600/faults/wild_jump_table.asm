; State index runs past a jump table.
; expect: wild-jump
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        lsr
        lsr
        lsr
        lsr
        and #1+2*FAULT
        asl
        tax
        lda Jt,x
        sta $90
        lda Jt+1,x
        sta $91
        jmp ($90)               ; <- blame
S0      nop
S1      nop
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Jt      .word S0,S1
        .byte $18,$3C,$7E,$FA
        LIBRARY
