; An object is erased and drawn again between two passes of the beam, so that each picture has it whole.
; SPDX-License-Identifier: 0BSD

!zone fb_redraw

; Rows are counted in quads from 32 lines above the picture, where the tallest object that shows begins.
.top    = fb_quads              ; of the higher of the two places
.bottom = fb_quads + 1
.lower_bottom = fb_quads + 2
.cost   = fb_quads + 3
.upper  = fb_quads + 4          ; its record
.forced = fb_quads + 5
.OFF    = $FF

; XORs record X into fb_canvas: a slot, or that plus FB_SHOWN. Keeps X.
fb_plot_slot
        lda fb_y,x
        beq .done
        sta fb_at + 3
        lda fb_x,x
        sta fb_at + 2
        lda fb_y_fraction,x
        sta fb_at + 1
        lda fb_x_fraction,x
        sta fb_at
        lda fb_flips,x
        sta fb_turn
        lda fb_shrink,x
        sta fb_squeeze
        ldy fb_look,x
        sty fb_sprite
        lda fb_palette,x
        bne +
        lda fb_look_palettes,y
+       and #$7F
        sta fb_tint
        stx fb_kept
        jsr fb_plot
        ldx fb_kept
.done   rts

; Clears Z if slot X does not look as it is shown.
fb_has_changed
        lda fb_y,x
        cmp fb_y + FB_SHOWN,x
        bne +
        tay
        beq +
        lda fb_y_fraction,x
        eor fb_y_fraction + FB_SHOWN,x
        and #$F8
        bne +
        lda fb_x_fraction,x
        eor fb_x_fraction + FB_SHOWN,x
        and #$F0
        bne +
        !for .i, 0, 4 {
        lda fb_x + (.i + (.i > 0)) * FB_SLOTS,x
        cmp fb_x + (.i + (.i > 0)) * FB_SLOTS + FB_SHOWN,x
        !if .i < 4 { bne + }
        }
+       rts
fb_has_changed_end

; Gives the top of record X in A and its bottom in Y, and adds its cost. Both are .OFF if it does not show.
.rows   lda fb_y,x
        beq .off
        lda fb_x,x
        sec
        sbc fb_origin + 2
        clc
        adc #1
        cmp #10
        bcs .off
        lda fb_y_fraction,x
        sec
        sbc fb_origin + 1
        sta fb_scratch
        lda fb_y,x
        sbc fb_origin + 3
        clc
        adc #1
        cmp #9
        bcs .off
        asl fb_scratch
        rol
        asl fb_scratch
        rol
        asl fb_scratch
        rol
        sta fb_scratch
        ldy fb_look,x
        lda fb_look_quads,y
        adc .cost
        sta .cost
        lda fb_heights,y
        rol
        rol
        rol
        rol
        and #7
        clc
        adc #3                  ; it may straddle quads, and so may the timer
        adc fb_scratch
        tay
        lda fb_scratch
        rts
.off    lda #.OFF
        tay
        rts

; Works out the rows and the cost of redrawing slot X, which it keeps in fb_slot.
.plan   stx fb_slot
        stx .upper
        lda #1
        sta .cost
        jsr .rows
        sta .top
        sty .bottom
        txa
        ora #FB_SHOWN
        tax
        jsr .rows
        sty .lower_bottom
        cmp .top
        bcs +
        sta .top
        stx .upper
        lda .bottom
        sta .lower_bottom
        sty .bottom
+       rts

; Gives the quads since the beam left the higher place.
.since  lda #3 * FB_QUADS - 6
        sec
        sbc FB_QUADS_LEFT
        sec
        sbc .bottom
-       sec
        sbc #FB_QUADS
        bcs -
        adc #FB_QUADS
        rts

; Clears the carry if the redraw can begin now, and be over before the beam is back.
.is_clear
        lda .top
        bmi .yes
        jsr .since
        clc
        adc .cost
        adc .bottom
        sec
        sbc .top
        cmp #FB_QUADS
        rts
.yes    clc
        rts

; Slot 0 is redrawn as the beam leaves the picture. If it is too high for that, it is done just before, in
; time that is set aside here.
fb_reserve_for_first
        lda fb_y_fraction
        cmp fb_origin + 1
        lda fb_y
        sbc fb_origin + 3
        asl
        asl
        ldy fb_look
        sec
        sbc #2
        bmi +
        cmp fb_look_quads,y     ; far enough down, for two plots and a strip's copy
        bcs .none
+       ldx #0
        jsr fb_has_changed
        beq .none
        jsr .plan
        lda .cost
        clc
        adc #11
        cmp .top
        bcc .none
        adc .bottom
        cmp #FB_QUADS + 5
        bcs .none
        lda .cost
        sta fb_reserved
.none   rts

; Brings slot X up to date, however long it has to wait.
fb_redraw_slot
        jsr fb_has_changed
        bne +
        rts
+       jsr .plan
.wait   jsr .is_clear
        bcs .wait
fb_redraw_begins
        ldx .upper
        lda .top
        bmi .unseen
        lda #0
        sta fb_canvas
        jsr fb_plot_slot
        lda .lower_bottom
        bmi .unseen
        sec
        sbc .bottom
        bcc +
        sta .lower_bottom
-       jsr .since              ; the beam may be between the two
        cmp .lower_bottom
        bcc -
+       txa
        eor #FB_SHOWN
        tax
        jsr fb_plot_slot
.unseen
fb_redraw_ends
        ; A strip that has this slot already gets the same.
        lda fb_job
        bmi +
        sec
        sbc #FB_CELLS + 1
        bcc +
        cmp fb_slot
        bcc +
        lda #FB_STRIP_CANVAS
        sta fb_canvas
        jsr .into_strip
        jsr .into_strip
+       ldx fb_slot
fb_note_shown
        !for .i, 0, 7 {
        lda fb_x_fraction + .i * FB_SLOTS,x
        sta fb_x_fraction + .i * FB_SLOTS + FB_SHOWN,x
        }
        rts
fb_redraw_slot_end

.into_strip
        txa
        eor #FB_SHOWN
        tax
        jsr fb_reaches_strip
        bcs +
        jmp fb_plot_slot
+       rts

; Goes on with the update: redraws those slots that it owes and that fit in what is left of the frame. With
; the carry set, the first is redrawn even if it does not.
fb_update
        ror .forced
.again  lda #0
        sta fb_waiting          ; bit 7: some are owed still; bit 6: the beam is in the way
        ldx #FB_SLOTS - 1
.slot   lda fb_owed,x
        bpl .next
        jsr fb_has_changed
        beq .paid
        bit .forced
        bmi .force
        jsr fb_time_left
        cmp #2
        bcc .out
        jsr .plan
        lda .lower_bottom       ; it may have to wait for the beam to pass the lower place
        bmi +
        sec
        sbc .bottom
        bcs ++
+       lda #0
++      clc
        adc .cost
        ldx fb_job
        cpx #FB_CELLS + 1
        bmi +
        adc #1                  ; and the strip has to be looked at
+       sta fb_scratch + 2
        jsr fb_time_left
        cmp fb_scratch + 2
        lda #$80
        bcc .later
        jsr .is_clear
        lda #$C0
        bcs .later
        jsr fb_redraw_begins
        jmp .paid
.later  ora fb_waiting
        sta fb_waiting
        ldx fb_slot
        bpl .next
.force  lsr .forced
        jsr fb_redraw_slot
.paid   lsr fb_owed,x
.next   dex
        bne .slot
        bit fb_waiting
        bvs .again
        bmi .out
fb_updated
        stx fb_lag
.out    rts
fb_update_end
