; The kit's trial: random objects round a wandering view, and a call of each entry point.
; SPDX-License-Identifier: 0BSD

        !source "fb_program.asm"
        !source "fb_hook_names.inc"
        rts

!zone fb_trial

.seed   !word $1D87
.heading !byte 0

.random lsr .seed + 1
        ror .seed
        bcc +
        lda .seed + 1
        eor #$B4
        sta .seed + 1
+       lda .seed
        eor .seed + 1
        asl
        adc .seed
        rts

; A random number below A.
.below  sta .limit + 1
        jsr .random
        sec
-       tay
.limit  sbc #1
        bcs -
        tya
        rts

; fb_point is somewhere on the screen, or just off it.
.anywhere
        jsr .random
        sta fb_point
        jsr .random
        sta fb_point + 1
        lda #10
        jsr .below
        adc fb_origin + 2
        sec
        sbc #1
        sta fb_point + 2
        lda #10
        jsr .below
        adc fb_origin + 3
        sec
        sbc #1
        sta fb_point + 3
        rts

game_init
        lda #$FF
        sta fb_follow
        rts

game_frame
        ldx #0
        jsr fb_read_stick
        jsr .wander
        lda #FB_SLOTS
        jsr .below
        tax
        jsr .anywhere
        jsr fb_tile_at
        jsr fb_solid_at
        lda fb_turns
        and #7
        asl
        tay
        lda .deeds + 1,y
        pha
        lda .deeds,y
        pha
        rts
.deeds  !word .spawn - 1, .nudge - 1, .dress - 1, .put - 1, .nudge - 1, .meet - 1, .show - 1, .rare - 1

; The view keeps one heading for a while.
.wander lda fb_turns
        and #15
        bne +
        jsr .random
        sta .heading
+       lda .heading
        and #1
        tax
        lda fb_goal + 2,x
        bit .heading
        bvc +
        clc
        adc #2
+       sec
        sbc #1
        sta fb_camera + 2,x
        lda fb_goal,x
        sta fb_camera,x
        txa
        eor #1
        tax
        lda fb_stale
        bne +
        lda fb_goal,x
        sta fb_camera,x
        lda fb_goal + 2,x
        sta fb_camera + 2,x
+       rts

!if FB_LOOKS {
.spawn  lda #FB_KINDS
        jsr .below
        ldy #1
        jsr fb_spawn
        rts
.put    cpx #FB_OBJECTS
        bcs +
        jsr fb_place
        rts
+       jsr fb_remove
        rts
.nudge  lda fb_y,x
        beq .back
        jsr .random
        and #15
        sbc #8
        tay
        jsr fb_move
        rts
.dress  lda #FB_LOOKS
        jsr .below
        sta fb_look,x
        jsr .random
        and #FB_UPSIDE_DOWN
        sta fb_flips,x
        jsr .random
        lsr
        jsr fb_flip
        jsr .random
        bmi +
        lda #0
+       and #31
        sta fb_shrink,x
        jsr fb_animate
        rts
.meet   txa
        eor #1
        tay
        jsr fb_overlap
        rts
} else {
.spawn
.put
.nudge
.dress
.meet   rts
}

.show
!if FB_SCORE_DIGITS {
        lda #$77
        ldy #$13
        jsr fb_add_score
}
        jsr .random
        sta fb_water
        lda fb_point + 3
        sta fb_water + 1
.back   rts

.rare   lda fb_turns
        cmp #$47
        bne +
        ldy #3
        jsr fb_flash
        rts
+       cmp #$87
        bne +
        jsr fb_wait
        rts
+       cmp #$A7
        bne .back
        lda #FB_BACKDROPS - 1
        jsr fb_set_backdrop
        rts

        +fb_finish
