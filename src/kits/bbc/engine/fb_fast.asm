; The fast plotter. Two pixels, masked out of a byte of the sheet, index a table that is made for each
; palette. SPDX-License-Identifier: 0BSD

!zone fb_fast

; A line of an object is drawn by a chain of columns, from the right, which is entered so as to run as many as
; it is wide. X is the low byte of the leftmost's address. A column whose pixels lie in two bytes of the sheet
; is handed the first by a bridge, as the low byte of its table.
.COLUMN = 18 : .BYTE = 1 : .MASK = 5 : .TABLE = 8 : .READ = 11 : .WRITE = 16
.BRIDGE = 9 : .BRIDGE_BYTE = 1 : .BRIDGE_COLUMN = 7
.COLUMNS = 9

.chain  !for .i, .COLUMNS - 1, 0 {
        ldy #0
        lda (fb_source),y
        and #0
        tay
        lda fb_pixels,y
        eor $4000 + 8 * .i,x
        bmi * + 5
        sta $4000 + 8 * .i,x
        }
        lda fb_source
        clc
.down   adc #32
        sta fb_source
.page   bcs .new_page
.next   inx
.stop   cpx #8
        bne .to_chain
.bridges                        ; that branch goes to the first that is needed
        beq .row_done
        !for .i, 1, 4 {
        ldy #0
        lda (fb_source),y
        and #$11
        sta .chain
        }
.to_chain
        jmp .chain
.new_page
        inc fb_source + 1
        bne .next

.row_done
        lda fb_lines
        sbc #9
        bcc .done
        adc #0
        sta fb_lines
        ldx fb_target
        lda fb_target + 1
        adc #2
        bpl +
        eor #$C0
+       sta fb_target + 1
.row    bne * + 2
.aim    !for .i, 0, .COLUMNS - 1 {
        sta .chain + .i * .COLUMN + .READ + 1
        sta .chain + .i * .COLUMN + .WRITE + 1
        }
        cmp #$7F
        beq .ring_ends
.aimed  lda fb_lines
        cmp #8
        bcc +
        lda #7
+       adc fb_target
        sta .stop + 1
        jmp .stop
.done   rts

; The columns past the end of the ring are at its start.
.ring_ends
        ldy .to_chain + 1
-       lda fb_target
        clc
        adc .chain + .READ,y
        bcc .aimed
        lda #$3F
        sta .chain + .READ + 1,y
        sta .chain + .WRITE + 1,y
        tya
        adc #.COLUMN - 1
        tay
        bne -

fb_plot_rows
        +fb_set_steps_down .down, .page, .new_page
        lda fb_phase
        eor fb_pad
        jsr .make_table
        lda fb_columns
        eor #$FF
        asl
        sta fb_scratch
        asl
        adc fb_scratch
        adc #.COLUMNS * 6 - 2
        sta .row + 1            ; six bytes for each column that is not needed, and three times that
        asl
        adc .row + 1
        sta .to_chain + 1
        ldy #.COLUMN
        bit fb_turned
        bmi +
        lda #(.COLUMNS - 1) * .COLUMN
        ldy #-.COLUMN
+       sty fb_step
        tax
        lda #.to_chain - .bridges
        sta .bridges - 1

        ; Y is the second of a column's pixels, counted from the left of the first byte of the sheet.
        ldy fb_phase
        lda fb_pad
        bne .lone
        iny
.column cpy fb_end
        bcc .both
        bne .begin
        dey
.lone   lda .masks,y
        bne .set
.bridge stx fb_scratch
        lda .bridges - 1
        sbc #.BRIDGE - 1
        sta .bridges - 1
        tax
        tya
        lsr
        lsr
        sbc #0
        sta .bridges + .BRIDGE_BYTE,x
        lda fb_scratch
        adc #.TABLE - 1
        sta .bridges + .BRIDGE_COLUMN,x
        ldx fb_scratch
        bcc .lone
.both   lda .masks,y
        bmi .bridge
        ora .masks - 1,y
.set    sta .chain + .MASK,x
        tya
        lsr
        lsr
        sta .chain + .BYTE,x
        lda #0
        sta .chain + .TABLE,x
        txa
        clc
        adc fb_step
        tax
        iny
        iny
        bne .column
.begin  lda fb_target
        clc
        adc fb_line
        tax
        lda fb_target + 1
        jmp .row

.masks  !for .i, 0, 18 { !byte $88 >> (.i & 3) }

; A pixel's values 1 to 3, as the sheet has them in each of a byte's four places.
.A = $88 : .B = $44 : .C = $22 : .D = $11
.LOW = $0F : .HIGH = $F0

; Makes the entries in which the pixels beside A and C have the values at X and Y, and the colour in A.
.entries
        sta fb_pixels,x
        sta fb_pixels,y
        ora fb_first1
        sta fb_pixels + (.A & .LOW),x
        sta fb_pixels + (.C & .LOW),y
        eor fb_first2
        sta fb_pixels + (.A & .HIGH),x
        sta fb_pixels + (.C & .HIGH),y
        eor fb_first3
        sta fb_pixels + .A,x
        sta fb_pixels + .C,y
.made   rts

!macro fb_pair_up .beside_a, .beside_c, .entries {
        lda fb_second1
        ldx #.beside_a & $0F
        ldy #.beside_c & $0F
        jsr .entries
        lda fb_second2
        ldx #.beside_a & $F0
        ldy #.beside_c & $F0
        jsr .entries
        lda fb_second3
        ldx #.beside_a
        ldy #.beside_c
        jmp .entries
}

; Makes fb_pixels for fb_tint, unless it is so already. Bit 0 of A: screen bytes begin at odd pixels of the
; sheet.
.make_table
        and #1
        bit fb_turned
        bpl +
        ora #2
+       eor fb_pair_mask
        ldx fb_tint
        cmp fb_table_for
        bne +
        cpx fb_table_for + 1
        beq .made
+       sta fb_table_for
        stx fb_table_for + 1
        lsr
        eor fb_table_for
        lsr
        jsr fb_mix
        lda fb_first3
        sta fb_pixels + .A
        sta fb_pixels + .C
        ldx fb_first2
        stx fb_pixels + (.A & .HIGH)
        stx fb_pixels + (.C & .HIGH)
        eor fb_first2           ; from here on, these two are the way from the colour before
        sta fb_first3
        lda fb_first1
        sta fb_pixels + (.A & .LOW)
        sta fb_pixels + (.C & .LOW)
        eor fb_first2
        sta fb_first2
        lda fb_table_for
        lsr
        bcc +
        +fb_pair_up .B, .D, .entries
+       +fb_pair_up .D, .B, .entries

; Tiles are only ever drawn on cleared ground, so their bytes are stored. Their sprites lie on a grid of one
; byte by eight rows, which makes a slice of a tile, one row of the screen, part of one page of the sheet.

.rows   !byte 0, 32, 64, 96, 128, 160, 192, 224, 192, 160, 128, 96, 64, 32, 0
        !if >.rows != >* { !error "the rows cross a page" }

.open_tile
        jsr fb_measure_tile
        lda #<.rows
        bit fb_turned + 1
        bpl +
        lda #<.rows + 7
+       sta .pair + 1
        sta .single + 1
        lda #0
        sta fb_skip
        ldx fb_size + 1
        beq .outside
        jmp .make_table

; Gives the page and the low byte of the slice that begins A down the cell. Sets the carry if the sprite is
; not in it.
.open_slice
        sec
        sbc fb_at + 1
        cmp fb_size + 1
        bcs .outside
        bit fb_turned + 1
        bpl +
        eor #$FF
        sec
        adc fb_size + 1
+       jsr fb_find_row
        and #$1F
        ldx fb_source + 1
.outside
        rts

; The part of fb_cell_tile that lies in the strip, a column, goes to the 32 bytes at fb_target. Only the slices
; from fb_wanted to fb_wanted + 1 are drawn.
fb_plot_tile_column
        jsr .open_tile
        lda fb_strip_at
        sec
        sbc fb_at
        cmp fb_size
        bcc +
        ldx #0
        stx fb_size + 1
+       bit fb_turned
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
        lda fb_wanted
.eight  sta fb_line
        jsr .open_slice
        ldy #7
        bcc +
        jsr fb_clear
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
        cmp fb_wanted + 1
        bne .eight
        rts

.clear_slice
        ldy #63
        jmp fb_clear

; The same for a row, and 64 bytes. Only those from fb_wanted to fb_wanted + 1 need be drawn.
fb_plot_tile_row
        jsr .open_tile
        lda fb_strip_at + 1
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
+       lda fb_size
        sta fb_columns
        lda fb_at
        ldx #16
        bit fb_turned
        bpl +
        ldx #-16
        clc
        adc fb_size
+       stx .across + 1
        lsr
        lsr
        and #$38
        ora fb_target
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
        lda fb_columns
        sec
        sbc #$40
        bcc .end
        sta fb_columns
        lda .left + 1
        clc
.across adc #16
        jmp .four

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
        lda #0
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
.end    rts
fb_plot_tile_end
