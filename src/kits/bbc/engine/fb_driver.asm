; The stock driver: objects drift and bounce, follow a stick, and animate, as the scene says.
; SPDX-License-Identifier: 0BSD

!zone fb_driver

.ACROSS = 2 : .DOWN = 8         ; a step of the screen's

; For each object across, and then down, fb_drive's tables have its step, how many it takes from one edge to the
; other, and how many it has left. They also have its stick, and the frames between two looks.
game_frame
        ldx #FB_OBJECTS - 1
.object lda fb_y,x
        beq .next
        txa
        clc
        adc #FB_OBJECTS
        tay
        jsr .drift
        pha
        txa
        tay
        jsr .drift
        sta fb_scratch + 2
        pla
        tay
        lda fb_scratch + 2
        jsr fb_move
        lda fb_drive_sticks,x
        beq +
        jsr .steer
+       lda fb_drive_periods,x
        beq .next
        inc fb_state,x
        cmp fb_state,x
        bne .next
        lda #0
        sta fb_state,x
        jsr fb_animate
.next   dex
        bpl .object
game_init
        rts

; Gives the step of record Y, and turns it round at an edge.
.drift  lda fb_drive_steps,y
        beq ++
        pha
        lda fb_drive_left,y
        sec
        sbc #1
        bne +
        sbc fb_drive_steps,y
        sta fb_drive_steps,y
        lda fb_drive_spans,y
+       sta fb_drive_left,y
        pla
++      rts

.steer  stx fb_slot
        tax
        dex
        jsr fb_read_stick
        ldx fb_slot
        tay
        cpx fb_follow           ; the screen takes one step a frame
        bne +
        and #FB_UP + FB_DOWN
        beq +
        tya
        and #FB_LEFT + FB_RIGHT
        beq +
        lda fb_turns
        lsr
        tya
        and #FB_UP + FB_DOWN
        bcs * + 5
        tya
        and #FB_LEFT + FB_RIGHT
        tay
+       tya
        pha
        lsr
        lsr
        and #3
        tay
        lda .across,y
        ldy #0
        jsr .try
        pla
        and #3
        tay
        lda .down,y
        cpx fb_follow
        beq +
        cmp #$80
        ror
+       tay
        lda #0

; Moves object X by A and Y, unless that would take it off the screen; or out of the world, if it is followed.
.try    jsr fb_locate
        cpx fb_follow
        bne +
        lda fb_point + 3
        beq .stay
        cmp #$FF
        beq .stay
        jmp fb_place
+       ldy fb_look,x
        lda fb_widths,y
        and #$F0
        sta fb_size
        lda fb_heights,y
        and #$F8
        sta fb_size + 1
        ldx #1
-       lda fb_point,x
        sec
        sbc fb_origin,x
        tay
        lda fb_point + 2,x
        sbc fb_origin + 2,x
        sta fb_scratch
        tya
        clc
        adc fb_size,x
        lda fb_scratch
        bmi .keep
        adc #0
        cmp #8
        bcs .keep
        dex
        bpl -
        ldx fb_slot
        jmp fb_place
.keep   ldx fb_slot
.stay   rts

.across !byte 0, -.ACROSS, .ACROSS, 0
.down   !byte 0, -.DOWN, .DOWN, 0

        +fb_drive
