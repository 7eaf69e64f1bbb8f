; Two players, two missiles and the ball on every line, at any x, with no shear and no flicker.
; GRP0 and ENABL are written a line ahead (VDEL) and released by the GRP1 write; the enables
; are the Z flag pushed into the TIA, so missiles and ball are one line tall.
;   PADDED=0  dcp skip-draw, P0 recoloured per line: 73 cycles at worst, last HBLANK write at 21
;   PADDED=1  zero-padded art, both recoloured:      72 cycles at worst, last HBLANK write at 21
PADDED  = 0
        include "frame.inc"
xs      = $81                   ; P0 P1 M0 M1 BL: 0..159; missiles and ball land 1 to the left
ys      = $86                   ; bottom line, 1..184, counted upwards
art0    = $90
art1    = $92
ink0    = $94
ink1    = $96
left0   = $98
left1   = $99
ballY   = $9A
nextInk = $9B

        MAC POINT               ; pointer, table, y
        sec
        lda #<[{2}]
        sbc {3}
        sta {1}
        lda #>[{2}]
        sbc #0
        sta {1}+1
        ENDM
        MAC SKIP_DRAW           ; counter, pointer; 15 cycles either way
        lda #7
        dcp {1}
        bcs .draw
        lda #0
        .byte $2C
.draw   lda ({2}),y
        ENDM

        org $F000
        cld
        ldx #0
        txa
Wipe    dex
        txs
        pha
        bne Wipe
        ldx #9
Copy    lda Start,x
        sta xs,x
        dex
        bpl Copy
        PUT VDELP0,1
        sta VDELBL
        PUT COLUP1,$CA
        PUT COLUPF,$0E
Frame   lda #2
        sta WSYNC
        sta VSYNC
        sta WSYNC
        sta WSYNC
        lda #0
        sta WSYNC
        sta VSYNC
        PUT TIM64T,43
        ldx #4
Place   lda xs,x
        sec
        sta WSYNC
        DELAY 4
Divide  sbc #15
        bcs Divide
        tay
        lda Fine-241,y
        sta HMP0,x
        sta RESP0,x
        dex
        bpl Place
        sta WSYNC
        sta HMOVE
        POINT art0,Shape-1,ys
        POINT art1,Shape,ys+1
        POINT ink0,Tint-PADDED,ys
        POINT ink1,Tint,ys+1
        sec
        lda #192
        sbc ys
        sta left0
        lda #193
        sbc ys+1
        sta left1
        ldx ys+4
        inx
        stx ballY
        PUT nextInk,$46
Wait    lda INTIM
        bne Wait
        sta WSYNC
        sta VBLANK
        ldx #ENAM1
        txs
        inx
        ldy #192
        jmp Line

        align 256
Line
        IF PADDED
        lax (ink1),y
        lda (art1),y
        ELSE
        SKIP_DRAW left1,art1
        ENDIF
        cpy ys+3
        sta WSYNC
        sta GRP1
        php                     ; ENAM1
        cpy ys+2
        php                     ; ENAM0
        IF PADDED
        stx COLUP1
        lda nextInk
        sta COLUP0
        ldx #ENABL
        lda (ink0),y
        sta nextInk
        lda (art0),y
        ELSE
        lda (ink0),y
        sta COLUP0
        SKIP_DRAW left0,art0
        ENDIF
        sta GRP0
        txs
        cpy ballY
        php                     ; ENABL
        dey
        bne Line
        lda #2
        sta WSYNC
        sta VBLANK
        sty GRP0
        sty ENABL
        sty GRP1
        sty ENAM0
        sty ENAM1
        LINES 29
        jmp Frame

        align 256
Fine    .byte $60,$50,$40,$30,$20,$10,$00,$F0,$E0,$D0,$C0,$B0,$A0,$90,$80
Start   .byte 0,4,1,2,3, 100,104,98,97,96
        ds 193,0                ; also keeps skip-draw reads inside one page
Shape   .byte $81,$C3,$FF,$DB,$7E,$3C,$99,$18
        ds 192,0
        ds 192,$46              ; a missile takes its player's colour on every line
Tint    .byte $42,$44,$46,$28,$2A,$1C,$1E,$0C
        ds 192,$46
        VECTORS $F000
