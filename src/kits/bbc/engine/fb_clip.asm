; What both plotters begin with: a sprite's size, shrink, clip, addresses and colours.
; SPDX-License-Identifier: 0BSD

!zone fb_clip

; Y is a sprite. Gives its size, and the way to read it for fb_turn. Keeps X and Y.
fb_measure
        lda fb_widths,y
        and #$F0
        sta fb_size
        lda fb_widths,y
        lsr
        ror
        eor fb_turn
        sta fb_turned
        lda fb_heights,y
        and #$F8
        sta fb_size + 1
        lda fb_heights,y
        lsr
        ror
        ror
        eor fb_turn
        asl
        sta fb_turned + 1
        rts

; Puts the sprite of fb_cell_tile in its cell: the fractions of fb_at. An empty one has no height.
fb_measure_tile
        lda fb_cell_tile
        sta fb_turn
        and #FB_TYPE
        ldx #0
        stx fb_size + 1
        cmp #FB_EMPTY
        beq .done
        tax
        ldy fb_tile_sprites - FB_FIRST_TYPE,x
        sty fb_sprite
        jsr fb_measure
        lda fb_tile_offsets - FB_FIRST_TYPE,x
        ldx #$FF
        stx fb_pair_mask
        bit fb_turn
        bvc +
        eor #$F8
        sec
        sbc fb_size + 1
+       sta fb_at + 1
        lda fb_turn
        and #FB_MIRRORED
        beq +
        lda fb_size
        eor #$F0
+       sta fb_at
.done   rts

; A is how far down fb_sprite a row lies, and fb_skip how far across a pixel. Points fb_source at its byte,
; and leaves its place there in the top two bits of X. The tables hold both rotated, so carries go round.
fb_find_row
        ldy fb_sprite
        clc
        adc fb_sheet_ys,y
        adc #0
        asl
        adc #0
        asl
        adc #0
        tax
        and #$0F
        adc #>fb_sheet
        sta fb_source + 1
        txa
        and #$E0
        sta fb_source
        lda fb_skip
        adc fb_sheet_xs,y
        adc #0
        asl
        adc #0
        asl
        adc #0
        tax
        and #$1F
        ora fb_source
        sta fb_source
        rts

; Keeps 1 / 2^Y of axis X, from the middle.
.shrink lda fb_size,x
-       dey
        bmi +
        lsr
        bpl -
+       sta fb_scratch
        lda fb_size,x
        sec
        sbc fb_scratch
        lsr
        and .whole,x
        sta fb_skip,x
        clc
        adc fb_at,x
        sta fb_at,x
        bcc +
        inc fb_at + 2,x
+       lda fb_scratch
        and .whole,x
        sta fb_size,x
        rts

.whole  !byte $F0, $F8

.shrink_both
        and #7
        tay
        jsr .shrink
        dex
        lda fb_squeeze
        lsr
        lsr
        adc fb_squeeze
        and #7
        tay
        jsr .shrink
        inx
        bne .clip

; The sprite is near an edge on axis X. If none of it is left, that is the end of fb_plot.
.near   beq .far_edge
        cmp #$FF
        bne .gone
        lda fb_at,x
        clc
        adc fb_size,x
        bcc .gone
        sta fb_size,x
        lda fb_turned,x
        bmi +
        lda fb_skip,x
        sbc fb_at,x
        sta fb_skip,x
+       lda #0
        sta fb_at,x
        sta fb_at + 2,x
        cmp+2 fb_origin + FB_LIMIT + 2,y
        bne .within
.far_edge
        lda+2 fb_origin + FB_LIMIT,y
        sbc fb_at,x
        bcc .gone
        cmp fb_size,x
        bcs .within
        pha
        lda fb_turned,x
        bpl +
        pla
        pha
        eor #$FF
        sec
        adc fb_size,x
        clc
        adc fb_skip,x
        sta fb_skip,x
+       pla
        sta fb_size,x
        jmp .within
.gone   rts

; XORs an object into fb_canvas, but for bytes whose left pixel is in front.
fb_plot
        lda #$3F
        sta fb_pair_mask
        ldy fb_sprite
        jsr fb_measure
fb_plot_measured
        ldx #0
        stx fb_skip
        stx fb_skip + 1
        inx
        lda fb_squeeze
        bne .shrink_both
.clip   ldy fb_canvas
        iny
.axis   lda fb_at,x
        and .whole,x
        sec
        sbc+2 fb_origin,y
        sta fb_at,x
        lda fb_at + 2,x
        sbc+2 fb_origin + 2,y
        sta fb_at + 2,x
        cmp+2 fb_origin + FB_LIMIT + 2,y
        bcs .near
.within dey
        dex
        bpl .axis

        ; The sheet is read from left to right, which on the screen may be from the sprite's right edge.
        lda fb_at
        bit fb_turned
        bpl +
        eor fb_size
        eor #$10
+       and #$10
        beq +
        lda #1
+       sta fb_pad
        lda fb_size
        lsr
        lsr
        lsr
        lsr
        sta fb_end
        adc fb_pad
        lsr
        sta fb_columns
        lda fb_size + 1
        lsr
        lsr
        lsr
        sta fb_lines

        ldx fb_canvas
        beq +
        ldy fb_axis
        beq .in_column
+       lda fb_at + 1
        lsr
        lsr
        lsr
        and #7
        sta fb_line
        lda fb_at + 3
        asl fb_at + 1
        rol
        asl fb_at + 1
        rol
        asl
        tay
        lda fb_at
        lsr fb_at + 2
        ror
        lsr fb_at + 2
        ror
        and #$F8
        adc fb_origin + FB_BASE,x
        sta fb_target
        tya
        adc fb_at + 2
        adc fb_origin + FB_BASE + 1,x
        bpl .found
        eor #$C0
.found  sta fb_target + 1
        lda fb_lines
        sec
        adc fb_line
        sta fb_lines
        lda fb_skip + 1
        bit fb_turned + 1
        bpl +
        clc
        adc fb_size + 1
+       jsr fb_find_row
        txa
        asl
        rol
        rol
        and #3
        sta fb_phase
        sec
        adc fb_end
        sta fb_end
        jmp fb_plot_rows

; A column's lines follow one another, so they are passed off as the end of one row.
.in_column
        lda #8
        sbc fb_lines
        sta fb_line
        lda fb_at + 1
        lsr fb_at + 3
        ror
        lsr fb_at + 3
        ror
        lsr fb_at + 3
        ror
        sec
        sbc fb_line
        sta fb_target
        lda #>fb_strip
        bne .found
fb_plot_end

!macro fb_mix .left1, .left2, .left3, .right1, .right2, .right3 {
        sta .right3
        asl
        sta .left3
        txa
        and #$55
        sta .right1
        asl
        sta .left1
        txa
        and #$AA
        sta .left2
        lsr
        sta .right2
        rts
}

; Turns fb_tint into pixels. With the carry set, the first of two in the sheet is the right one on the screen.
fb_mix
        ror fb_scratch
        lda fb_tint
        and #15
        tay
        lda fb_pairs,y
        and fb_pair_mask
        tax
        lda fb_tint
        lsr
        lsr
        lsr
        lsr
        tay
        lda .right_pixels,y
        bit fb_scratch
        bmi +
        +fb_mix fb_first1, fb_first2, fb_first3, fb_second1, fb_second2, fb_second3
+       +fb_mix fb_second1, fb_second2, fb_second3, fb_first1, fb_first2, fb_first3

.right_pixels
        !byte $00, $01, $04, $05, $10, $11, $14, $15, $40, $41, $44, $45, $50, $51, $54, $55
