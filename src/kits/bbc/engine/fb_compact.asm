; The compact plotter, after Peter Irvin and Jeremy Smith's in Exile. A pixel, masked out of the sheet, is
; the address in the zero page of its colour; the stack holds a line; and flips change the steps in the code.
; SPDX-License-Identifier: 0BSD

!zone fb_compact

; The pixel under .mask becomes the address that .fetch reads.
!macro fb_address .mask, .fetch {
        and #.mask
        sta .fetch + 1
}
; From byte Y of the row, its fourth, third and second pixels. X is left with the first.
!macro fb_unpack .fourth, .third, .second {
        lda (fb_source),y
        tax
        +fb_address $11, .fourth
        txa
        +fb_address $22, .third
        txa
        lsr
        lsr
        tax
        +fb_address $11, .second
}

; Screen bytes begin at odd pixels of the sheet, so a first pixel waits for the next turn.
.odd    +fb_unpack .odd4, .odd3, .odd2
.odd4   lda $00
.odd1   ora $00
        pha
.odd3   lda $00
.odd2   ora $00
        pha
        txa
        +fb_address $22, .odd1
        dey
        bpl .odd
        tax
        lda $00,x
        pha
        jmp .draw

.line   ldy #0                  ; the row's last byte
.parity bpl .odd
.even   +fb_unpack .even4, .even3, .even2
        txa
        +fb_address $22, .even1
.even4  lda $00
.even3  ora $00
        pha
.even2  lda $00
.even1  ora $00
        pha
        dey
        bpl .even

.draw   ldx #0                  ; past what lies before the sprite
        txs
.edge   lda $0100
.last   and #0
.put    sta $0100
.high   lda #0
        sta fb_target + 1
.low    ldy #0
.count  ldx #0
        pla
.first  and #0
.blend  eor (fb_target),y
        bmi +
.store  sta (fb_target),y
+       dex
        beq .drawn
        tya
        clc
.across adc #8
        tay
.page   bcs .new_page
.pull   pla
        jmp .blend
.new_page
        lda fb_target + 1
        jsr fb_next_page
        sta fb_target + 1
        bne .pull

.drawn  ldx fb_scratch + 2
        txs
        lda fb_source
        clc
.down   adc #32
        sta fb_source
        lda fb_source + 1
.sign   adc #0
        sta fb_source + 1
        inc fb_target
        lda fb_target
.stop   cmp #8
        bne .line
        lda fb_lines
        sbc fb_target
        beq .done
        sta fb_lines
        lda .high + 1
        adc #1
        and #$3F
        ora #$40
        sta .high + 1
        lda #0
.row    sta fb_target
        ldy fb_canvas
        lda+2 fb_origin + FB_ROW_LINES,y
        cmp fb_lines
        bcc +
        lda fb_lines
+       sta .stop + 1
        jmp .line
.done   rts

fb_plot_rows
        ldx #32
        lda #0
        sta $00                 ; value 0 draws nothing
        bit fb_turned + 1
        bpl +
        ldx #-32
        lda #$FF
+       stx .down + 1
        sta .sign + 1

        ldx #8
        ldy #$B0                ; BCS
        lda #$AA                ; the first pixel of a screen byte, in the sheet's order
        bit fb_turned
        bpl +
        ldx #-8
        ldy #$90                ; BCC
        lsr
+       stx .across + 1
        stx fb_step
        sty .page
        sta fb_scratch + 1
        eor #$FF
        ldx fb_pad
        bne +
        lda #$FF
+       sta .first + 1

        lda fb_last
        sec
        sbc fb_phase
        clc
        adc fb_pad
        lsr
        tax
        stx fb_scratch + 3      ; screen bytes, less one
        inx
        stx .count + 1
        lda #$FF
        bcs +
        lda fb_scratch + 1
+       sta .last + 1

        lda fb_phase
        eor fb_pad
        lsr
        ldx #$30                ; BMI
        bcc +
        ldx #$10                ; BPL
+       stx .parity
        php
        lda fb_last
        lsr
        lsr
        sta .line + 1
        sec
        rol
        plp
        php
        adc #1                  ; the bytes that a line pushes
        eor #$FF
        tsx
        inx
        stx fb_scratch + 2
        sec
        adc fb_scratch + 2
        sta fb_scratch
        lda fb_phase
        sec
        sbc fb_pad
        clc
        adc #1
        lsr
        clc
        adc fb_scratch
        sta .draw + 1
        sec
        adc fb_scratch + 3
        sta .edge + 1
        sta .put + 1

        pla
        lsr
        ror
        eor fb_turned
        asl
        jsr fb_mix
        lda fb_target
        sta .low + 1
        lda fb_target + 1
        sta .high + 1
        lda fb_line
        jmp .row

; Draws fb_cell_tile in the palette fb_tint on the screen, in the cell at fb_at.
fb_plot_tile
        lda #0
        sta fb_canvas
        beq .tile
; The same for the part that lies in the strip, whose 64 or 32 bytes at fb_target are cleared first.
fb_plot_tile_row
        ldy #63
        bne +
fb_plot_tile_column
        ldy #31
+       lda #0
-       sta (fb_target),y
        dey
        bpl -
.tile   sta fb_squeeze
        jsr fb_measure_tile
        bcs .back
        jsr .exchange
        jsr fb_plot_measured

; A tile's byte replaces the screen's if its own left pixel is in front: the test goes before the EOR.
.exchange
        ldx #3
-       lda .blend,x
        eor .orders,x
        sta .blend,x
        dex
        bpl -
.back   rts
.orders !byte $51 XOR $30, fb_target XOR 2, $51 XOR $30, fb_target XOR 2
fb_plot_tile_end
