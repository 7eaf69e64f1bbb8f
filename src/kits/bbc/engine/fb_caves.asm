; The caves that a seed gives. SPDX-License-Identifier: 0BSD

!zone fb_caves

fb_caves
; Four waves are summed at each corner of a cell, and caves follow the line where the sum is near its mean.
; Shifts a 1 into fb_scratch if the corner is rock. The carry is clear before and after.
!macro fb_corner .sum, .rising, .falling {
        lda .sum
        adc fb_waves + .rising,x
        adc fb_waves + .falling,y
        sbc #FB_CAVE_LOW - 1
        cmp #FB_CAVE_WIDTH
        rol fb_scratch
}

; Gives the corners of the cell in row A of fb_cell's column: from bit 3, top left and right, then bottom.
.corners
        sta fb_line
        clc
        adc #85
        tay
        ldx fb_cell
        clc
        !for .i, 0, 3 {
        lda fb_waves + (.i & 1),x
        adc fb_waves + (.i >> 1),y
        sta fb_size + .i        ; which runs on into fb_turned
        }
        txa
        adc #42
        sec
        sbc fb_line
        tay
        txa
        clc
        adc fb_line
        clc
        adc #170
        tax
        lda #0
        sta fb_scratch
        clc
        +fb_corner fb_size, 0, 1
        +fb_corner fb_size + 1, 1, 2
        +fb_corner fb_size + 2, 1, 0
        +fb_corner fb_size + 3, 2, 1
        lda fb_line
        sec
        sbc #FB_SURFACE
        bcc .sky
        cmp #FB_HILLS
        bcs .deep
        sta fb_line
        ldx fb_cell
        ldy #1
-       lda fb_waves,x          ; the ground begins a sixteenth of a wave down
        lsr
        lsr
        lsr
        lsr
        sec
        sbc fb_line
        bcc ++
        beq ++
        cmp #2
        lda .top_open,y
        bcc +
        lda .side_open,y
+       and fb_scratch
        sta fb_scratch
++      inx
        dey
        bpl -
.deep   lda fb_scratch
        rts
.sky    lda #0
        rts
.top_open  !byte %1011, %0111
.side_open !byte %1010, %0101

; What the corners make: nothing, a slope with its flips, or one of these.
.GROUND = 1 : .FLOOR = 2 : .CEILING = 3 : .SLOPE = 4
.shapes !byte 0, 0, 0, .FLOOR, 0, 0, 0, .SLOPE + FB_MIRRORED
        !byte 0, 0, 0, .SLOPE, .CEILING, .SLOPE + FB_MIRRORED + FB_UPSIDE_DOWN, .SLOPE + FB_UPSIDE_DOWN, .GROUND

; Gives the tile that nature has at fb_cell.
fb_grow
        lda fb_cell + 1
        cmp #FB_SURFACE
        bcc .nothing
        ldx #.GROUND
        cmp #$FF                ; the bedrock
        beq +
        jsr .corners
        tay
        ldx .shapes,y
        beq .nothing
+       stx fb_phase
        cpx #.CEILING
        beq .ceiling
        cpx #.FLOOR
        bne .rock
        lda fb_cell + 1         ; a plant needs more to stand on than an edge
        adc #0
        cmp #$FF
        beq .rock
        jsr .corners
        and #%0011
        bne .rock
.nothing
        lda #FB_EMPTY
        rts
.ceiling
        lda fb_cell + 1
        sbc #1
        jsr .corners
        and #%1100
        beq .nothing
.rock   ldx #FB_ROCKS
        lda fb_cell + 1
-       dex
        cmp fb_rock_tops,x
        bcc -
        lda fb_phase
        cmp #.SLOPE
        bcc +
        and #FB_MIRRORED + FB_UPSIDE_DOWN
        ora fb_rock_slopes,x
        rts
+       jsr fb_hash
        ldy fb_phase
        cpy #.FLOOR
        bcs +
        and #FB_UPSIDE_DOWN
        ora fb_rock_grounds,x
        rts
+       sta fb_scratch
        txa                     ; each rock has eight plants for floors, then eight for ceilings
        cpy #.CEILING
        rol
        asl
        asl
        asl
        eor fb_scratch
        and #$F8
        eor fb_scratch
        tax
        lda fb_plants,x
        cmp #FB_EMPTY
        beq +
        bit fb_scratch
        bpl +
        ora #FB_MIRRORED
+       rts
fb_caves_end
