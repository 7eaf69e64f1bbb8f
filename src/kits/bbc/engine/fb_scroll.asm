; The screen is a ring of 16 KB with nothing hidden. So the strip that a step exposes is composed in a buffer,
; over as many frames as it takes, and copied in while the beam is off. SPDX-License-Identifier: 0BSD

!zone fb_scroll

; fb_job counts through the strip's cells, then the objects that reach into it.
FB_CELLS = 9
FB_READY = FB_CELLS + FB_SLOTS
FB_IDLE  = $FF
FB_LEAP  = 6                    ; tiles off, from which the whole screen is drawn anew

; Points fb_target at the screen's byte for the place at X in the zero page, whose y begins a row.
fb_find_in_ring
        lda 2,x
        lsr
        sta fb_target + 1
        lda 0,x
        ror
        lsr fb_target + 1
        ror
        sta fb_target
        lda 3,x
        sta fb_scratch
        lda 1,x
        ldy #3
-       asl
        rol fb_scratch
        dey
        bne -
        lda fb_scratch
        clc
        adc fb_target + 1
        and #$3F
        ora #$40
        sta fb_target + 1
        rts

.steps  !byte 32, 64
.whole_steps !byte $E0, $C0
.thin   !byte $10, $38
.centre !byte $C0, $A0          ; and three tiles

; Begins a step towards fb_camera, on the axis that is further off; or sets fb_stale.
fb_choose_step
        ldy fb_follow
        bmi .compare
        lda fb_y,y
        beq .compare
        ldx #0
-       lda fb_x_fraction,y
        sec
        sbc .centre,x
        sta fb_camera,x
        lda fb_x,y
        sbc #3
        sta fb_camera + 2,x
        tya
        ora #FB_SLOTS
        tay
        inx
        cpx #2
        bne -
.compare
        lda fb_camera + 3       ; the screen stops at the top and the bottom of the world
        cmp #256 - 8
        bcc ++
        cmp #256 - 3
        lda #256 - 8
        bcc +
        lda #0
+       sta fb_camera + 3
        lda #0
        sta fb_camera + 1
++      ldx #1
.axis   lda fb_camera,x
        sec
        sbc fb_origin,x
        tay
        lda fb_camera + 2,x
        sbc fb_origin + 2,x
        sta fb_turned,x
        bpl +
        eor #$FF
        pha
        tya
        eor #$FF
        tay
        pla
        iny
        bne +
        clc
        adc #1
+       sta fb_at + 2,x
        cmp #FB_LEAP
        bcc +
        sta fb_stale
+       tya
        and .whole_steps,x
        sta fb_at,x
        dex
        bpl .axis
        lda fb_stale
        bne .none
        inx
        lda fb_at
        cmp fb_at + 1
        lda fb_at + 2
        sbc fb_at + 3
        bcs +
        inx
+       lda fb_at,x
        ora fb_at + 2,x
        bne .begin
.none   rts

.begin  stx fb_axis
        ldy #7
-       lda+2 fb_origin,y
        sta+2 fb_strip_at,y
        dey
        bpl -
        lda .thin,x
        sta fb_strip_at + FB_LIMIT,x
        iny
        sty fb_strip_at + FB_LIMIT + 2,x
        sty fb_job
        lda fb_turned,x
        sta fb_heading
        bmi .back
        lda fb_origin,x
        clc
        adc .steps,x
        sta fb_goal,x
        bcc +
        inc fb_goal + 2,x
+       lda fb_origin + 2,x
        clc
        adc #8
        jmp .placed
.back   lda fb_origin,x
        sec
        sbc .steps,x
        sta fb_goal,x
        sta fb_strip_at,x
        bcs +
        dec fb_goal + 2,x
+       lda fb_goal + 2,x
.placed sta fb_strip_at + 2,x

        lda fb_strip_at         ; a row's buffer begins with a whole cell
        lsr
        lsr
        sta fb_strip_at + FB_BASE
        jmp fb_survey

; Makes the step's origin the screen's, and copies the strip in. The beam has just left the picture.
fb_take_step
        ldx #fb_strip_at
        jsr fb_find_in_ring
        lda fb_axis
        bne +
        jmp .column

        ; A row goes as two halves at once, in two runs that part where the screen's page ends. It takes 6,400
        ; cycles of the blanking's 7,000.
+       lda fb_strip_at + FB_BASE
        sec
        sbc fb_target
        ldy fb_target
        ldx #0
        jsr .run
        ldx fb_target
        beq +
        txa
        eor #$FF
        tay
        iny
        lda fb_strip_at + FB_BASE
        sec
        jsr .run
+       jmp fb_arrive

!macro fb_aim .instruction, .byte {
        sta .instruction + .byte
        sta .instruction + .byte + 13
}

; Copies from Y to 256, and goes on a page. A and the borrow are the source's offset in the buffer, and X is
; the screen's in its page.
.run    +fb_aim .from_left, 1
        +fb_aim .from_right, 1
        lda #>fb_strip
        sbc #0
        +fb_aim .from_left, 2
        adc #0
        +fb_aim .from_right, 2
        txa
        +fb_aim .to_left, 1
        +fb_aim .to_right, 1
        lda fb_target + 1
        jsr .page
        +fb_aim .to_left, 2
        inc fb_target + 1
        lda fb_target + 1
        bpl +
        lda #$40
        sta fb_target + 1
+       jsr .page
        +fb_aim .to_right, 2
.from_left
.to_left = * + 3 : .from_right = * + 6 : .to_right = * + 9
        !for .i, 1, 2 {
        lda fb_strip,y
        sta $4000,y
        lda fb_strip,y
        sta $4000,y
        iny
        }
        bne .from_left
        rts
.page   cpx #1
        bcc +
        sbc #1                  ; the index will carry into the page
+       rts

.column lda fb_target
        sta .to + 1
        lda fb_target + 1
        ldx #7
--      sta .to + 2
        ldy #7
.from   lda fb_strip,x
.to     sta $4000,y
        dex
        dey
        bpl .from
        lda .to + 2
        clc
        adc #2
        bpl +
        eor #$C0
+       tay
        txa
        adc #16
        tax
        tya
        cpx #7
        bne --

; The goal is now the origin.
fb_arrive
        ldx #3
-       lda fb_goal,x
        sta fb_origin,x
        dex
        bpl -
        stx fb_job
        ldx #fb_origin
        jsr fb_find_in_ring
        sta fb_origin + FB_BASE + 1
        lda fb_target
        sta fb_origin + FB_BASE
        rts
fb_take_step_end

; Draws the whole screen, with its corner at the cell nearest to fb_camera, and wakes what is in it.
fb_leap
        ldx #1
-       lda fb_camera,x
        asl
        lda fb_camera + 2,x
        adc #0
        sta fb_goal + 2,x
        lda #0
        sta fb_goal,x
        sta fb_stale
        dex
        bpl -
        jsr fb_arrive
        ldx #FB_SLOTS - 1
-       lda #0
        sta fb_y + FB_SHOWN,x
        jsr fb_demote
        dex
        bpl -
!if FB_COMPACT {
        ldy #0
        sty fb_target
        ldx #$40
        tya
--      stx fb_target + 1
-       sta (fb_target),y
        iny
        bne -
        inx
        bpl --
}
        ldx #0
-       stx fb_slot
        txa
        and #7
        clc
        adc fb_origin + 2
        sta fb_cell
        txa
        lsr
        lsr
        lsr
        clc
        adc fb_origin + 3
        sta fb_cell + 1
        jsr fb_look_up
        lda fb_cell
        sta fb_at + 2
        lda fb_cell + 1
        sta fb_at + 3
        jsr fb_plot_tile
        !if FB_ENTRIES { jsr fb_wake }
        ldx fb_slot
        inx
        cpx #64
        bne -
        ldy #0
-       jsr fb_promote
        iny
        cpy #FB_PARKED
        bne -
        rts
fb_leap_end
