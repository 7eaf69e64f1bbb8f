; From a cell of the world to its tile and palette. SPDX-License-Identifier: 0BSD

!zone fb_world

FB_NOT_MAPPED = FB_EMPTY + FB_MIRRORED + FB_UPSIDE_DOWN

!if FB_CAVES + FB_HASHES {
; Eight bits that look random, for fb_cell. Keeps X and Y.
fb_hash
        lda fb_cell
        asl
        asl
        clc
        adc fb_cell
        eor fb_cell + 1
        sta fb_scratch
        asl
        asl
        asl
        clc
        adc fb_scratch
        sta fb_scratch
        lsr
        lsr
        lsr
        lsr
        eor fb_scratch
        rts
}

; Finds fb_cell_tile, its palette fb_tint, and its tertiary entry fb_cell_entry (or 0), for fb_cell.
fb_look_up
!if FB_SPANS {
        ; The overlay is spans of tiles, in order from the top.
        lda fb_cell + 1
        lsr
        lsr
        lsr
        tay
        ldx fb_first_spans,y
        lda fb_cell + 1
-       cmp fb_span_ys,x
        beq .in_row
        bcc .unmapped
        inx
        bne -
.in_row lda fb_cell
        sbc fb_span_xs,x
        cmp fb_span_lengths,x
        bcc .in_span
        inx
        lda fb_cell + 1
        cpx #FB_SPANS
        bcc -
        bcs .unmapped
.in_span
        tay
        lda fb_span_lows,x
        sta fb_source
        lda fb_span_highs,x
        sta fb_source + 1
        lda (fb_source),y
        cmp #FB_NOT_MAPPED
        bne .known
}
.unmapped
        !if FB_CAVES { jsr fb_grow } else { lda #FB_EMPTY }
.known  sta fb_cell_tile
        ldx #0
        and #FB_TYPE
!if FB_PLACEHOLDERS {
        cmp #FB_FIRST_TYPE
        bcs .real
        tay
        lda fb_list_ends,y
        sta fb_scratch
        ldx fb_list_ends + 1,y
        lda fb_cell
-       cpx fb_scratch
        beq .default
        cmp fb_entry_xs - 1,x
        beq .entry
        dex
        jmp -
.default
        ldx #0
        lda fb_default_tiles,y
        bcs +
.entry  lda fb_entry_tiles - 1,x
+       sty fb_scratch
        eor fb_scratch          ; the placeholder's flips turn the real tile
        eor fb_cell_tile
        sta fb_cell_tile
        and #FB_TYPE
}
.real   stx fb_cell_entry
        cmp #FB_EMPTY
        beq .empty
        tax
        lda fb_tile_palettes - FB_FIRST_TYPE,x
!if FB_CLASSES {
        cmp #FB_CLASSES
        bcs .coloured
        tax
        ldy fb_class_rules,x    ; for strata, how far to shift y
        !if FB_HASHES {
        bmi .by_hash
        }
        beq .by_flip
        lda fb_cell + 1
-       lsr
        dey
        bne -
        bpl .chosen
!if FB_HASHES {
.by_hash
        jsr fb_hash
        iny
        bne .leaves
        sta fb_scratch
        lda fb_cell_tile
        asl
        rol
        rol
        eor fb_scratch
        and #3
        bpl .chosen
.leaves tay
        and #3
        beq .empty
        tya
        and #FB_UPSIDE_DOWN
        eor fb_cell_tile
        sta fb_cell_tile
}
.by_flip
        lda fb_cell_tile
        asl
        asl
        lda #0
        rol
.chosen clc
        adc fb_class_starts,x
        tax
        lda fb_class_palettes,x
}
.coloured
        sta fb_tint
        rts
.empty  lda #FB_EMPTY
        sta fb_cell_tile
        rts
fb_look_up_end

; Gives in A the tile at fb_point. Keeps X and Y.
fb_tile_at
        stx fb_kept
        sty fb_kept + 1
        lda fb_point + 3
        asl
        asl
        eor fb_point + 2
        and #$0C
        eor fb_point + 2
        and #$0F
        tax
        lda fb_point + 2
        ldy fb_point + 3
        cmp fb_known_x,x
        bne +
        tya
        cmp fb_known_y,x
        beq ++
        lda fb_point + 2
+       sta fb_cell
        sta fb_known_x,x
        tya
        sta fb_cell + 1
        sta fb_known_y,x
        stx fb_end
        jsr fb_look_up
        ldx fb_end
        lda fb_cell_tile
        sta fb_known_tiles,x
++      lda fb_known_tiles,x
.back   ldx fb_kept
        ldy fb_kept + 1
        rts
fb_tile_at_end

; Sets the carry if fb_point lies in a solid tile's outline, and gives the tile in A. Keeps X and Y.
fb_solid_at
        jsr fb_tile_at
        sta fb_scratch
        and #FB_TYPE
        cmp #FB_EMPTY
        beq .clear
        tax
        lda fb_tile_outlines - FB_FIRST_TYPE,x
        beq .clear
        sta fb_source
        lda #0
        sta fb_source + 1
        lda fb_point
        bit fb_scratch
        bpl +
        eor #$FF
+       ldy #3                  ; an outline has a byte for each two pixels: its top, then its bottom, in twos of lines
-       asl
        rol fb_source
        rol fb_source + 1
        dey
        bne -
        lda fb_source + 1
        adc #>(fb_outlines - 8)
        sta fb_source + 1
        lda fb_point + 1
        bit fb_scratch
        bvc +
        eor #$FF
+       ora #$0F
        ldy #<(fb_outlines - 8)
        cmp (fb_source),y
        bcc .answer
        and #$F0
        sta fb_scratch + 1
        lda (fb_source),y
        asl
        asl
        asl
        asl
        cmp fb_scratch + 1
.answer lda fb_scratch
        jmp .back
.clear  clc
        bcc .answer
fb_solid_at_end
