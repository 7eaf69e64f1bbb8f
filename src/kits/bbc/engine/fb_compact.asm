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
        bmi .draw

.line   ldy #0                  ; the row's last byte
.parity bpl .even
        ; Screen bytes begin at odd pixels of the sheet, so a byte's first waits for the next turn.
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
        jmp .blend
.new_page
        lda #0
        sta fb_target + 1
.pull   pla
.blend  eor (fb_target),y
        bmi +
        sta (fb_target),y
+       dex
        beq .drawn
        tya
        clc
.across adc #8
        tay
.page   bcc .pull
        jmp .new_page

.turn_page
        inc fb_source + 1
        bne .next
.drawn  ldx fb_scratch + 2
        txs
        lda fb_source
        clc
.down   adc #32
        sta fb_source
.leaves bcs .turn_page
.next   inc .low + 1
        dec fb_line
        bne .line
        lda fb_lines
        sec
        sbc #9
        bcc .done
        adc #0
        sta fb_lines
        lda fb_scratch + 3
        sta .low + 1
        lda .high + 1
        adc #2
.row    jsr .in_ring
        sta .high + 1
        clc
        adc fb_step
        jsr .in_ring
        sta .new_page + 1
        lda fb_lines
        cmp #8
        bcc +
        lda #8
+       sec
        sbc fb_line
        sta fb_line
        jmp .line

.in_ring
        ldx fb_canvas
        bne .done
        and #$3F
        ora #$40
.done   rts

fb_plot_rows
        +fb_set_steps_down .down, .leaves, .turn_page
        lda #8
        ldx #1
        ldy #$90                ; BCC
        bit fb_turned
        bpl +
        lda fb_columns
        asl
        asl
        asl
        adc fb_target
        sta fb_target
        bcc * + 4
        inc fb_target + 1
        lda #-8
        ldx #-1
        ldy #$B0                ; BCS
+       sta .across + 1
        stx fb_step
        sty .page
        ldx fb_columns
        inx
        stx .count + 1

        ; Half of the first and last bytes may lie outside the sprite.
        lda #$55
        bit fb_turned
        bpl +
        asl
+       tax
        ldy fb_pad
        bne +
        lda #$FF
+       sta .first + 1
        lda fb_end
        eor fb_phase
        eor fb_pad
        lsr
        txa
        bcs +
        lda #0
+       eor #$FF
        sta .last + 1

        ; Where in the stack they will be. A line pushes two for each byte of the sheet, and one more if odd.
        ldx fb_end
        dex
        txa
        lsr
        lsr
        sta .line + 1
        lda fb_phase
        eor fb_pad
        lsr
        ldx #$10                ; BPL
        bcc +
        ldx #$30                ; BMI
+       stx .parity
        lda .line + 1
        rol
        sta fb_scratch + 1
        eor #$FF
        tsx
        stx fb_scratch + 2
        adc fb_scratch + 2
        sta fb_scratch          ; the lowest of them
        lda fb_phase
        sbc fb_pad
        clc
        adc #1
        lsr
        clc
        adc fb_scratch
        tax
        dex
        stx .draw + 1
        adc fb_columns
        sta .edge + 1
        sta .put + 1

        lda fb_scratch + 1
        lsr
        ror
        eor fb_turned
        asl
        jsr fb_mix
        lda fb_target
        sta fb_scratch + 3
        clc
        adc fb_line
        sta .low + 1
        lda #0
        sta fb_target
        sta $00                 ; value 0 draws nothing
        lda fb_target + 1
        jmp .row

; Draws fb_cell_tile in the palette fb_tint on the screen, in the cell at fb_at.
fb_plot_tile
        lda #0
        sta fb_canvas
        beq .tile
; The same for the part that lies in the strip. Its bytes, from fb_target, are cleared first.
fb_plot_tile_column
        lda fb_wanted + 1
        clc
        sbc fb_wanted
        lsr
        lsr
        lsr
        tay
        bne +
fb_plot_tile_row
        ldy #63
+       jsr fb_clear
.tile   sta fb_squeeze
        jsr fb_measure_tile
        lda fb_size + 1
        beq .back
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
