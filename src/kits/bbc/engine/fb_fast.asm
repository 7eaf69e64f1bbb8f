; The fast plotter. Two pixels, masked out of a byte of the sheet, index a table that is made for each
; palette. SPDX-License-Identifier: 0BSD

!zone fb_fast

; One line of an object is drawn by a chain of columns, entered so as to run as many as it is wide. A
; column whose pixels lie in two bytes has the first handed to it by a bridge, as the table's low byte.
.BRIDGE = 9 : .BRIDGE_BYTE = 1 : .BRIDGE_COLUMN = 7
.COLUMN = 18 : .BYTE = 1 : .MASK = 5 : .TABLE = 8 : .READ = 11 : .WRITE = 16
.COLUMNS = 9

.chain  !for .i, 1, 4 {
        ldy #0
        lda (fb_source),y
        and #$11
        sta .chain
        }
.to_columns
        jmp .columns
.columns
        !for .i, 1, .COLUMNS {
        ldy #0
        lda (fb_source),y
        and #0
        tay
        lda fb_pixels,y
        eor $4000,x
        bmi * + 5
        sta $4000,x
        }
        !if >.chain != >* { !error "the chain crosses a page" }
        lda fb_source
.down   adc #32
        sta fb_source
.page   bcs .new_page
.next   inx
.stop   cpx #8
        beq .row_done
.again  jmp .chain
.new_page
        lda fb_source + 1
.sign   adc #0
        sta fb_source + 1
        bne .next

.row_done
        lda fb_lines
        sbc .stop + 1
        beq .done
        sta fb_lines
        ldx .to_columns + 1
        clc
-       lda .chain + .READ + 1,x
        adc #2
        bpl +
        eor #$C0
+       sta .chain + .READ + 1,x
        sta .chain + .WRITE + 1,x
        txa
        adc #.COLUMN
        tax
        cmp #<.columns + .COLUMNS * .COLUMN
        bcc -
        ldx #0
.row    ldy fb_canvas
        lda+2 fb_origin + FB_ROW_LINES,y
        cmp fb_lines
        bcc +
        lda fb_lines
+       sta .stop + 1
        clc
        bcc .again
.done   rts

; Sets column X to the pixels under mask A, of which the last is pixel Y. Goes on to the next of each.
.set_column
        sta .chain + .MASK,x
        tya
        lsr
        lsr
        sta .chain + .BYTE,x
        lda #0
        sta .chain + .TABLE,x
        lda fb_target + 1
        sta .chain + .READ + 1,x
        sta .chain + .WRITE + 1,x
        lda fb_target
        sta .chain + .READ,x
        sta .chain + .WRITE,x
        clc
        adc fb_step
        sta fb_target
        ror
        eor fb_step
        bpl +
        lda fb_target + 1
        jsr fb_next_page
        sta fb_target + 1
+       txa
        clc
        adc #.COLUMN
        tax
        iny
        iny
        rts

fb_plot_rows
        ldx #32
        ldy #$B0                ; BCS
        lda #0
        bit fb_turned + 1
        bpl +
        ldx #-32
        ldy #$90                ; BCC
        lda #$FF
+       stx .down + 1
        sty .page
        sta .sign + 1
        lda fb_phase
        eor fb_pad
        jsr .make_table
        lda fb_size
        lsr
        lsr
        lsr
        lsr
        adc fb_pad
        lsr
        tay
        ldx .entries,y
        stx .to_columns + 1
        stx .again + 1
        lda #<.to_columns
        sta fb_scratch          ; the first bridge
        ldy fb_phase
        lda fb_pad
        beq +
        lda .masks,y
        jsr .set_column
        bne .second
+       iny
.second cpy fb_last
        beq +
        bcs .edge
+       lda .masks,y
        bmi .bridged
        ora .masks - 1,y
.set    jsr .set_column
        bne .second
.bridged
        stx fb_scratch + 1
        lda fb_scratch
        sec
        sbc #.BRIDGE
        sta fb_scratch
        sta .again + 1
        tax
        tya
        lsr
        lsr
        sbc #0
        sta .chain + .BRIDGE_BYTE,x
        lda fb_scratch + 1
        adc #.TABLE - 1
        sta .chain + .BRIDGE_COLUMN,x
        ldx fb_scratch + 1
        lda #$88
        bne .set
.edge   dey
        cpy fb_last
        bne +
        lda .masks,y
        jsr .set_column
+       ldx fb_line
        jmp .row

.entries
        !for .i, .COLUMNS - 1, 0 { !byte <.columns + .i * .COLUMN }
.masks  !for .i, 0, 18 { !byte $88 >> (.i & 3) }

; The value of a byte of the sheet whose pixel .n, from the left, is .value and the rest 0.
!macro fb_entry .first, .i, .second, .j {
        sta fb_pixels + ((((.i & 2) << 6) + ((.i & 1) << 3)) >> .first) + ((((.j & 2) << 6) + ((.j & 1) << 3)) >> .second)
}
!macro fb_entries .partner_of_0, .partner_of_2 {
        !for .i, 1, 3 {
        !for .j, 1, 3 {
        lda fb_first1 + .i - 1
        ora fb_second1 + .j - 1
        +fb_entry 0, .i, .partner_of_0, .j
        +fb_entry 2, .i, .partner_of_2, .j
        }
        }
}

; Makes fb_pixels for fb_tint, unless it is so already. Bit 0 of A: screen bytes begin at odd pixels of the
; sheet. Also sets fb_step.
.make_table
        ldx #8
        and #1
        bit fb_turned
        bpl +
        ldx #-8
        ora #2
+       stx fb_step
        eor fb_pair_mask
        ldx fb_tint
        cmp fb_table_for
        bne +
        cpx fb_table_for + 1
        bne +
        rts
+       sta fb_table_for
        stx fb_table_for + 1
        lsr
        eor fb_table_for
        lsr
        jsr fb_mix
        !for .i, 1, 3 {
        lda fb_first1 + .i - 1
        +fb_entry 0, .i, 0, 0
        +fb_entry 2, .i, 0, 0
        lda fb_second1 + .i - 1
        +fb_entry 1, .i, 0, 0
        +fb_entry 3, .i, 0, 0
        }
        lda fb_table_for
        lsr
        bcc +
        +fb_entries 1, 3
        rts
+       +fb_entries 3, 1
        rts

; Tiles are only ever drawn on cleared ground, so their bytes are stored. Their sprites lie on a grid of one
; byte by eight rows, which makes a slice of a tile, one row of the screen, part of one page of the sheet.

.rows   !byte 0, 32, 64, 96, 128, 160, 192, 224, 192, 160, 128, 96, 64, 32, 0
        !if >.rows != >* { !error "the rows cross a page" }

; Sets the carry if fb_cell_tile is empty.
.open_tile
        jsr fb_measure_tile
        bcs +
        lda #<.rows
        bit fb_turned + 1
        bpl * + 4
        lda #<.rows + 7
        sta .pair + 1
        sta .single + 1
        lda #0
        sta fb_skip
        jsr .make_table
        clc
+       rts

; Gives the page and the low byte of the slice that begins A down the cell. Sets the carry if the sprite is
; not in it.
.open_slice
        sec
        sbc fb_at + 1
        cmp fb_size + 1
        bcs ++
        bit fb_turned + 1
        bpl +
        eor #$FF
        sec
        adc fb_size + 1
+       jsr fb_find_row
        and #$1F
        ldx fb_source + 1
++      rts

; The part of fb_cell_tile that lies in the strip, a column, goes to the 32 bytes at fb_target.
fb_plot_tile_column
        jsr .open_tile
        ldy #31
        bcs .clear
        lda fb_strip_at
        and #$E0
        sec
        sbc fb_at
        cmp fb_size
        bcs .clear
        bit fb_turned
        bpl +
        eor #$FF
        sec
        adc fb_size
+       sta fb_skip
        ldx #$CC
        and #$20
        beq +
        ldx #$33
+       stx .mask + 1
        lda #0
.eight  sta fb_line
        jsr .open_slice
        ldy #7
        bcc +
        jsr .clear
        bmi .below
+       sta .one + 1
        stx .one + 2
.single ldx .rows,y
.one    lda $4000,x
.mask   and #$CC
        tax
        lda fb_pixels,x
        sta (fb_target),y
        dey
        bpl .single
.below  lda fb_target
        clc
        adc #8
        sta fb_target
        lda fb_line
        clc
        adc #$40
        bcc .eight
        rts

.clear_slice
        ldy #63
.clear  lda #0
-       !for .i, 1, 4 {
        sta (fb_target),y
        dey
        }
        bpl -
        rts

; The same for a row, and 64 bytes.
fb_plot_tile_row
        jsr .open_tile
        bcs .clear_slice
        lda fb_strip_at + 1
        and #$C0
.slice  jsr .open_slice
        bcs .clear_slice
        sta .read + 1
        stx .read + 2
        lda fb_target + 1
        sta .left + 2
        sta .right + 2
        lda fb_size
        cmp #$F0
        beq +
        jsr .clear_slice
+       lda fb_step
        asl
        sta .across + 1
        lda fb_at
        lsr
        lsr
        ora fb_target
        tax
        lda fb_size
        lsr
        lsr
        and #$30
        stx fb_scratch
        adc fb_scratch
        bit fb_turned
        bpl +
        ora #8
        tax
        lda fb_scratch
        ora #8
+       sta .last + 1
        txa
.four   sta .left + 1
        cmp fb_wanted
        bcc .onward
        cmp fb_wanted + 1
        bcs .onward
        eor #8
        sta .right + 1
        ldy #7
.pair   ldx .rows,y
.read   lda $4000,x
        sta fb_scratch
        and #$CC
        tax
        lda fb_pixels,x
.left   sta $4000,y
        lda fb_scratch
        and #$33
        tax
        lda fb_pixels,x
.right  sta $4000,y
        dey
        bpl .pair
.onward inc .read + 1
        lda .left + 1
.last   cmp #0
        beq .end
        clc
.across adc #16
        jmp .four
.end    rts

; Draws fb_cell_tile in the palette fb_tint on the screen, in the cell at fb_at, which must be on it.
fb_plot_tile
        ldx #0
        stx fb_at
        stx fb_at + 1
        stx fb_wanted
        dex
        stx fb_wanted + 1
        ldx #fb_at
        jsr fb_find_in_ring
        jsr .open_tile
        bcc +
        lda #0                  ; no slice has a sprite of no height
        sta fb_size + 1
+       lda #0
-       sta fb_line
        jsr .slice
        lda fb_target + 1
        clc
        adc #2
        and #$3F
        ora #$40
        sta fb_target + 1
        lda fb_line
        adc #$40
        bcc -
        rts
fb_plot_tile_end
