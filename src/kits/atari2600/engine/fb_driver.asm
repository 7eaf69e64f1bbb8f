; The stock game, for a scene without code: objects follow their joysticks, or bounce off the edges.
; SPDX-License-Identifier: 0BSD

        SEG.U variables
        IF FB_ENTRIES
fb_dx           ds FB_ENTRIES
fb_dy           ds FB_ENTRIES
        ENDIF
        IF FB_OBJECTS
fb_frame_age    ds FB_OBJECTS
        ENDIF
        SEG code

        IF FB_ENTRIES
; Moves object X along one axis, or turns it round at an edge.
; The arguments: places, speeds, sizes by look, the first place inside the edges, the first past them.
; What starts above or below the field comes in from the top.
        MAC FB_BOUNCE
        lda {2},x
        beq .done
        bmi .back
        IF {1} == fb_y
        ldy fb_y,x
        cpy #{5}
        bcc .within
        clc
        adc fb_y,x
        jmp .store
        ENDIF
.within clc
        adc {1},x
        bcs .turn
        sta fb_scratch
        ldy fb_look,x
        adc {3},y
        bcs .turn
        cmp #{5} + 1
        bcs .turn
        lda fb_scratch
        bcc .store
.back   clc
        adc {1},x
        bcc .turn
        cmp #{4}
        bcs .store
.turn   lda #0
        sec
        sbc {2},x
        sta {2},x
        jmp .done
.store  sta {1},x
.done
        ENDM

game_init SUBROUTINE
        ldx #FB_ENTRIES - 1
.each   lda fb_first_dx,x
        sta fb_dx,x
        lda fb_first_dy,x
        sta fb_dy,x
        dex
        bpl .each
        rts

game_frame SUBROUTINE
        ldx #FB_ENTRIES - 1
.each   lda fb_stick_port,x
        beq .move
        jsr fb_steer
.move   FB_BOUNCE fb_x,fb_dx,fb_look_width,FB_SIDES,160 - FB_SIDES
        FB_BOUNCE fb_y,fb_dy,fb_look_height,FB_FIELD_TOP,FB_FIELD_TOP + FB_FIELD_LINES
        IF FB_OBJECTS
        lda fb_animation_period,x
        beq .next
        inc fb_frame_age,x
        cmp fb_frame_age,x
        bne .next
        lda #0
        sta fb_frame_age,x
        jsr fb_animate
        ENDIF
.next   dex
        bmi .done
        jmp .each
.done   rts

; Sets object X's speed from joystick A (1 or 2).
fb_steer SUBROUTINE
        lsr
        lda SWCHA
        bcc .low
        lsr
        lsr
        lsr
        lsr
.low    sta fb_scratch
        and #3
        tay
        lda .speeds,y
        sta fb_dy,x
        lda fb_scratch
        lsr
        lsr
        and #3
        tay
        lda .speeds,y
        sta fb_dx,x
        rts
.speeds .byte 0,1,-1,0          ; by two switches, each 0 while it is held

        ELSE
game_init
game_frame
        rts
        ENDIF
