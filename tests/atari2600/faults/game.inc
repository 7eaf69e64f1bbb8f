; A minimal 262-line game loop shared by the faults.
        include "frame.inc"
tick    = $80                   ; the frame's number
shipX   = $81
shipY   = $82
HEIGHT  = 8

        MAC POWER_ON            ; ship x, ship y (counted up from the bottom)
        org $F000
        cld
        ldx #0
        txa
.wipe   dex
        txs
        pha
        bne .wipe
        PUT shipX,{1}
        PUT shipY,{2}
        PUT COLUP0,$1C
        PUT COLUP1,$CA
        PUT COLUPF,$0E
        PUT COLUBK,$82
        PUT CTRLPF,1
        PUT PF0,$10
        ENDM

        MAC SYNC                ; ends on line 0
        lda #2
        sta WSYNC
        sta VSYNC
        sta WSYNC
        sta WSYNC
        lda #0
        sta WSYNC
        sta VSYNC
        inc tick
        ENDM

        MAC PLACE_SHIP
        lda shipX
        ldx #0
        jsr Place
        sta WSYNC
        sta HMOVE
        ENDM

        MAC AWAIT_PICTURE       ; after PUT TIM64T,43 on line 0; ends on line 36
.wait   lda INTIM
        bne .wait
        sta WSYNC
        sta VBLANK
        ENDM

        MAC OVERSCAN
        lda #2
        sta WSYNC
        sta VBLANK
        LINES 29
        jmp Frame
        ENDM

        MAC LIBRARY
        org $FE00
Place   sta WSYNC               ; A = 0..149, X = object; a player lands at A + 3
        sec
.divide sbc #15
        bcs .divide
        eor #7
        asl
        asl
        asl
        asl
        sta HMP0,x
        sta RESP0,x
        rts
Kernel  ldy #192
        lda #0
.line   sta WSYNC
        sta GRP0
        tya
        sec
        sbc shipY
        tax
        lda #0
        cpx #HEIGHT
        bcs .off
        lda Ship,x
.off    dey
        bne .line
        rts
Ship    .byte $81,$C3,$FF,$DB,$7E,$3C,$18,$18
Tint    .byte $42,$44,$46,$28,$2A,$1C,$1E,$0E
        VECTORS $F000
        ENDM

        MAC TABLE               ; step, first value; 200 bytes in a page of their own
.value  SET {2}
        REPEAT 200
        .byte .value & 255
.value  SET .value + {1}
        REPEND
        ENDM

        MAC TABLES
        align 256
Noise   TABLE 37,11
        align 256
MoreNoise TABLE 91,5
        align 256
Ramp    TABLE 2,0
        ENDM
