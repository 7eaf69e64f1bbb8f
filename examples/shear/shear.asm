; A balloon drifts across a sunset, on the Atari 2600. One fault is planted: the kernel works out the balloon's
; row after the line has begun, so the balloon shears as it nears the left edge. To cure it, assemble with -DCURED=1.
        processor 6502
        ifnconst CURED
CURED   = 0
        endif

VSYNC   = $00
VBLANK  = $01
WSYNC   = $02
NUSIZ0  = $04
COLUP0  = $06
COLUBK  = $09
GRP0    = $1B
RESP0   = $10
HMP0    = $20
HMOVE   = $2A
INTIM   = $284
TIM64T  = $296

LINES   = 192
HEIGHT  = 40
TOP     = 120                   ; the balloon's crown, in lines from the bottom

        seg.u variables
        org $80
x       ds 1
dx      ds 1

        seg code
        org $F000
Reset   cld
        ldx #0
        txa
Wipe    dex
        txs
        pha
        bne Wipe
        lda #100
        sta x
        dec dx
        lda #7                  ; four times as wide
        sta NUSIZ0

Frame   lda #2
        sta WSYNC
        sta VSYNC
        sta WSYNC
        sta WSYNC
        lda #44
        sta TIM64T
        lda #0
        sta WSYNC
        sta VSYNC
        jsr Drift
        jsr Place
        jsr Wait
        jsr Kernel
        lda #36
        sta TIM64T
        jsr Wait
        jmp Frame

Drift   lda x
        clc
        adc dx
        sta x
        cmp #1
        beq Turn
        cmp #124
        bne Drifted
Turn    lda #0
        sec
        sbc dx
        sta dx
Drifted rts

Place   lda x
        sec
        sta WSYNC
Divide  sbc #15
        bcs Divide
        eor #7
        asl
        asl
        asl
        asl
        sta HMP0
        sta RESP0
        sta WSYNC
        sta HMOVE
        rts

Wait    lda INTIM
        bne Wait
        sta WSYNC
        rts

        mac FIND_ROW            ; X = the balloon's row on line Y, or an empty one
        tya
        sec
        sbc #TOP - HEIGHT
        cmp #HEIGHT
        bcc .inside
        lda #HEIGHT
.inside tax
        endm

Kernel  ldy #LINES - 1
        lda #0
        sta COLUBK
        sta VBLANK
Line    if CURED
        FIND_ROW
        endif
        lda Sky,y
        sta WSYNC
        sta COLUBK
        lda Stripes,y
        sta COLUP0
        if !CURED
        FIND_ROW
        endif
        lda Shape,x
        sta GRP0
        dey
        bne Line
        lda #2
        sta WSYNC
        sta VBLANK
        rts

        mac BAND                ; lines, value
        ds {1}, {2}
        endm

; All from the bottom up.
        align 256
Sky     BAND 10, $90
        BAND 8, $92
        BAND 6, $94
        BAND 3, $96
        BAND 2, $1E
        BAND 5, $2C
        BAND 7, $2A
        BAND 9, $3A
        BAND 11, $48
        BAND 13, $56
        BAND 16, $64
        BAND 20, $74
        BAND 26, $72
        BAND 26, $82
        BAND 30, $80

        align 256
Shape   BAND 4, %00011000
        BAND 4, %00000000
        BAND 3, %00011000
        BAND 4, %00111100
        BAND 5, %01111110
        BAND 12, %11111111
        BAND 5, %01111110
        BAND 3, %00111100
        BAND 1, 0
Stripes BAND TOP - HEIGHT + 8, $F6
        repeat (LINES - TOP + HEIGHT) / 8
        BAND 4, $0E
        BAND 4, $46
        repend

        org $FFFC
        .word Reset, Reset
