; One program for every kind of cartridge: -DKIND=... -DBANKS=... It draws a stripe in a colour from each
; bank, and then from each bank of RAM. The code is the same in every slice, wherever that is mapped.
        processor 6502
PLAIN   = 0                     ; with HOTSPOT: F8, F6, F4 and FA
E0      = 1
E7      = 2
T3F     = 3
T3E     = 4
        IFNCONST RAM
RAM     = 0                     ; bytes at the start of the slot
        ENDIF
TIA     = $40                   ; the mirror that 3F leaves free
VSYNC   = TIA
WSYNC   = TIA + 2
COLUBK  = TIA + 9

SLICE   SET $1000
        IF KIND == E0
SLICE   SET $400
        ENDIF
        IF KIND >= E7
SLICE   SET $800
        ENDIF
COLOUR  = $F200

        MAC STRIPE
        ldy #4
.line   sta WSYNC
        sta COLUBK
        dey
        bne .line
lines   SET lines - 4
        ENDM

        MAC THROUGH_RAM         ; write address, read address, value
        lda #{3}
        sta {1}
        lda #0
        lda {2}
        STRIPE
        ENDM

        MAC PROGRAM
lines   SET 229
.frame  lda #2
        sta WSYNC
        sta VSYNC
        sta WSYNC
        sta WSYNC
        lda #0
        sta WSYNC
        sta VSYNC
        ldy #29
.top    sta WSYNC
        dey
        bne .top
        ldx #BANKS - 1 - [KIND == E7]
.bank   IF KIND >= T3F
        stx $3F
        ELSE
        lda HOTSPOT,x
        ENDIF
        lda COLOUR
        STRIPE
        dex
        bpl .bank
lines   SET lines - 4 * [BANKS - 1 - [KIND == E7]]
        IF RAM
        THROUGH_RAM $F000 + RAM - 1, $F000 + 2 * RAM - 1, $C8
        ENDIF
        IF KIND == E0
        lda $FFEB
        lda COLOUR + $400
        STRIPE
        lda $FFF1
        lda COLOUR + $800
        STRIPE
        ENDIF
        IF KIND == E7
        lda $FFE7
        THROUGH_RAM $F3FF, $F7FF, $C8
        lda $FFE9
        THROUGH_RAM $F800, $F900, $D8
        lda $FFEA
        THROUGH_RAM $F800, $F900, $E8
        lda $FFE9
        lda $F900
        STRIPE
        ENDIF
        IF KIND == T3E
        lda #3
        sta $3E
        THROUGH_RAM $F7FF, $F3FF, $C8
        lda #4
        sta $3E
        THROUGH_RAM $F7FF, $F3FF, $D8
        lda #3
        sta $3E
        lda $F3FF
        STRIPE
        ENDIF
        ldy #lines
.rest   sta WSYNC
        sty COLUBK
        dey
        bne .rest
        jmp .frame
        ENDM

bank    SET 0
        REPEAT BANKS
        org bank * SLICE
        ds $200,$FF
        .byte $18 + $10 * bank
        org [bank + 1] * SLICE - $180
        rorg $FE80
        PROGRAM
        rend
        org [bank + 1] * SLICE - 4
        .word $FE80,$FE80
bank    SET bank + 1
        REPEND
