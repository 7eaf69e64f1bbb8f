; ENABL lands inside an 8-wide ball.
; expect: late-write
        include "game.inc"
        POWER_ON 60,100
        PUT CTRLPF,$31
Frame   SYNC
        PUT TIM64T,43
        lda #20
        ldx #4
        jsr Place
        sta WSYNC
        sta HMOVE
        AWAIT_PICTURE
        ldy #192
Line    tya
        sec
        sbc shipY
        cmp #8
        bcc Inside
        lda #8
Inside  tax
        lda En,x
        sta WSYNC
        IF FAULT
        DELAY 28
        ENDIF
        sta ENABL               ; <- blame
        dey
        bne Line
        OVERSCAN
En      .byte 2,2,2,2,2,2,2,2,0
        LIBRARY
