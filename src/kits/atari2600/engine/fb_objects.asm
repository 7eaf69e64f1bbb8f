; The game's interface to the objects, the controls and the backdrops. SPDX-License-Identifier: 0BSD
; X is an object's row in the tables. Every routine keeps X and Y.

        IF FB_ENTRIES
; Shows object X at x = A, y = Y.
fb_spawn SUBROUTINE
        sta fb_x,x
        sty fb_y,x
        lda fb_flags,x
        ora #FB_SHOWN
        sta fb_flags,x
        rts
fb_spawn_end

; Hides object X.
fb_remove SUBROUTINE
        lda fb_flags,x
        and #FB_SHOWN ^ $FF
        sta fb_flags,x
        rts
fb_remove_end

; Moves object X by A across and Y down, both signed. x goes round from 159 to 0.
fb_move SUBROUTINE
        cmp #$80
        bcs .left
        adc fb_x,x
        bcs .wrap
        cmp #160
        bcc .store
.wrap   sbc #160
        jmp .store
.left   clc
        adc fb_x,x
        bcs .store
        adc #160
.store  sta fb_x,x
        tya
        clc
        adc fb_y,x
        sta fb_y,x
        rts
fb_move_end

; Sets the carry if objects X and Y are apart along one axis, given its tables of places and of sizes.
        MAC FB_GAP
        lda {1},x
        sec
        sbc {1},y               ; how far X is past Y
        sta fb_scratch+1
        ldx fb_look,y
        cmp {2},x
        ldx fb_scratch
        bcc .meet
        lda #0
        sbc fb_scratch+1        ; how far Y is past X
        sta fb_scratch+1
        lda fb_look,x
        tax
        lda fb_scratch+1
        cmp {2},x
        ldx fb_scratch
.meet
        ENDM

; Sets the carry if objects X and Y are both shown and their boxes overlap.
; A box does not go round the edge of the screen.
fb_overlap SUBROUTINE
        clc
        lda fb_flags,x
        and fb_flags,y
        bpl .done
        stx fb_scratch
        FB_GAP fb_x,fb_look_width
        bcs .apart
        FB_GAP fb_y,fb_look_height
        bcs .apart
        sec
        rts
.apart  clc
.done   rts
fb_overlap_end
        ENDIF

        IF FB_OBJECTS
; Mirrors object X if the carry is set, and otherwise shows it as drawn.
fb_flip SUBROUTINE
        lda fb_flags,x
        and #FB_MIRRORED ^ $FF
        bcc .store
        ora #FB_MIRRORED
.store  sta fb_flags,x
        rts
fb_flip_end

; Gives object X its sprite's next frame. Sets the carry when that is the first again.
fb_animate SUBROUTINE
        sty fb_scratch
        ldy fb_look,x
        lda fb_next_look,y
        sta fb_look,x
        tya
        ldy fb_scratch
        cmp fb_look,x
        rts
fb_animate_end
        ENDIF

; A = the directions and the button held on joystick X (0 or 1): FB_RIGHT, FB_LEFT, FB_DOWN, FB_UP, FB_FIRE.
fb_read_stick SUBROUTINE
        lda SWCHA
        cpx #0
        beq .mask
        asl
        asl
        asl
        asl
.mask   and #$F0
        sta fb_scratch
        lda INPT4,x
        asl
        lda fb_scratch
        bcc .invert
        ora #FB_FIRE
.invert eor #$F0 | FB_FIRE
        rts
fb_read_stick_end

; Shows backdrop A from the next frame on.
fb_set_backdrop SUBROUTINE
        sta fb_backdrop
        rts
fb_set_backdrop_end
