; F8 trampolines do not line up.
; expect: wild-jump
        include "game.inc"
        org 0
        rorg $F000
R0      cld
        ldx #0
        txa
Wp      dex
        txs
        pha
        bne Wp
        PUT COLUBK,$82
Frame   SYNC
        PUT TIM64T,43
        jmp Go
        org $F00
        rorg $FF00
Go      bit $1FF9               ; <- blame
        nop
        nop
        nop
        nop
        nop
        nop
        jmp Frame
        org $FE0
        rorg $FFE0
        nop
        nop
        nop
        jmp R0
        org $FFC
        rorg $FFFC
        .word $FFE0,$FFE0
        org $1000
        rorg $F000
Dr      lda INTIM
        bne Dr
        sta WSYNC
        sta VBLANK
        ldy #192
Line    sta WSYNC
        sty COLUBK
        dey
        bne Line
        lda #2
        sta WSYNC
        sta VBLANK
        LINES 29
        jmp Bk
        org $1F03+FAULT*16
        rorg $FF03+FAULT*16
        jmp Dr
Bk      bit $1FF8
        org $1FE0
        rorg $FFE0
        bit $1FF8
        org $1FFC
        rorg $FFFC
        .word $FFE0,$FFE0
