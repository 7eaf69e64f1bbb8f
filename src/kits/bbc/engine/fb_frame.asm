; The frame's work, in the order of its claims on the time. SPDX-License-Identifier: 0BSD

!zone fb_frame

; Frames that an update has taken, from which its objects have every second frame before the scroller; and
; from which one of them is drawn even if that makes the frame late.
.PRESSING = 4
.OVERDUE = 9
; Times that a finished strip may come too late, before a whole frame is spent in waiting for it.
.MOST_MISSES = 3

; Gives the quads that are left of the frame, or 0 if it is over. Keeps X and Y.
fb_time_left
        lda FB_QUADS_LEFT
        bmi +
        sec
        sbc fb_reserved
        bcc +
        pha
        lda fb_tick
        cmp fb_began
        beq ++
        pla
+       lda #0
        rts
++      pla
        rts

fb_frame
        lda fb_tick
        sta fb_began
        jsr fb_poll_sticks
        jsr fb_tend
fb_tended
        !if FB_SCORE_DIGITS { jsr fb_draw_score }
        lda fb_lag
        bne +
        ldx #FB_SLOTS - 1
        lda #$80
-       sta fb_owed,x
        dex
        bne -
+       inc fb_lag
        bne +
        dec fb_lag
+       jsr fb_reserve_for_first
        lda fb_lag
        cmp #.PRESSING
        bcc .scroll
        lda fb_turns
        lsr
        bcc .scroll
        lda fb_lag
        cmp #.OVERDUE
        jsr fb_update
        lda fb_lag
        bne .present            ; the next frame will have no strip to copy, and so more time
.scroll jsr fb_compose
        lda fb_lag
        beq +
        jsr fb_time_left
        cmp #3
        bcc .present
        clc
        jsr fb_update
+       lda fb_job
        bmi .present
        jsr fb_survey_ahead
.present
        lda fb_reserved
        beq +
        ldx #0
        stx fb_reserved
        jsr fb_redraw_slot
+       ldx #fb_origin
        lda fb_job
        cmp #FB_READY
        bne +
fb_stepping
        ldx #fb_goal
+       jsr fb_offer_view
        lda fb_began
-       cmp fb_tick
        beq -
        lda fb_job
        cmp #FB_READY
        bne .shown
        lda fb_offered
        beq +
        inc fb_misses           ; the interrupt came first
        lda fb_misses
        cmp #.MOST_MISSES
        bcs +
        ldx #fb_origin
        jsr fb_offer_view
        jmp .shown
+       jsr fb_wait_for_view
        sta fb_misses
        jsr fb_take_step
.shown  ldx #0
        jsr fb_redraw_slot
        jsr fb_poll_sticks
fb_frame_done
        rts
fb_frame_end

; Looks after the slots, and begins a step if none is under way.
fb_tend
        inc fb_turns
        jsr fb_tend_slots
        lda fb_job
        bpl +
        jsr fb_choose_step
+       lda fb_stale
        bne fb_start_afresh
        rts
fb_tend_end

; Draws everything anew, behind a blank screen.
fb_start_afresh
        lda #$30
        jsr .display
        jsr fb_leap
        lda #0
        sta fb_canvas
        sta fb_lag
        ldx #FB_SLOTS - 1
-       jsr fb_plot_slot
        jsr fb_note_shown
        dex
        bpl -
        ldx #fb_origin
        jsr fb_offer_view
        lda #0
.display
        pha
        jsr fb_next_tick
-       lda FB_QUADS_LEFT       ; past the panel
        cmp #FB_QUADS - 4
        bcs -
        pla
        +fb_crtc 8
        lda fb_tick
        sta fb_began
        rts
fb_start_afresh_end

fb_wait
        jsr fb_poll_sticks
        ldx #fb_origin
        jsr fb_offer_view
fb_next_tick
        lda fb_tick
-       cmp fb_tick
        beq -
        rts
fb_wait_end

; The background is colour A for Y frames.
fb_flash
        sta fb_flash_colour
        sty fb_flash_left
        rts
fb_flash_end

; Goes to backdrop A. An object that is followed keeps its place on the screen from the first one.
fb_set_backdrop
        sty fb_kept + 1
        sta fb_backdrop
        tay
        lda fb_backdrop_skies,y
        sta fb_sky
        lda fb_backdrop_water_fractions,y
        sta fb_water
        lda fb_backdrop_waters,y
        sta fb_water + 1
        lda #0
        sta fb_camera
        sta fb_camera + 1
        lda fb_backdrop_xs,y
        sta fb_camera + 2
        lda fb_backdrop_ys,y
        sta fb_camera + 3
        ldy fb_follow
        bmi +
        clc
        adc #FB_FOLLOWED_Y >> 8
        sta fb_y,y
        lda fb_camera + 2
        clc
        adc #FB_FOLLOWED_X >> 8
        sta fb_x,y
        lda #<FB_FOLLOWED_X
        sta fb_x_fraction,y
        lda #<FB_FOLLOWED_Y
        sta fb_y_fraction,y
+       ldy #FB_IDLE            ; a step under way is given up
        sty fb_job
        sty fb_stale
        ldy fb_kept + 1
        rts
fb_set_backdrop_end
