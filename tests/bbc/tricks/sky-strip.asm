; The strip that a scroll uncovers is written in time, with the sky that it had. A sprite is put there afterwards,
; behind the beam, for the next frame.
; frames: 50
        !source "game.inc"

offset = $75                    ; in cells

start   +game $4000, blank
        +word offset, 0
loop    jsr wait_vsync
        inc offset
        +poke CRTC, 13
        lda offset
        sta CRTC+1
        ldx #0
        jsr column
        ldy #150
        jsr think
        ldx #$3f
        jsr column
        jmp loop

; Fills the rightmost cell of rows 4 to 11 with X.
column  stx ink
        ldx #4
--      lda offset
        clc
        adc #63
        sta ptr
        lda #0
        rol
        !for n, 1, 3 { asl ptr : rol }
        sta ptr+1
        txa
        asl
        adc ptr+1
        ora #$40
        sta ptr+1
        ldy #7
        lda ink
-       sta (ptr),y
        dey
        bpl -
        inx
        cpx #12
        bne --
        rts
