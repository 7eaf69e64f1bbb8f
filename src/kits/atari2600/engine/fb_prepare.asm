; From the object tables to the kernel's variables and the TIA's positions. SPDX-License-Identifier: 0BSD
; The macros take a hardware object's number: players 0 and 1, missiles 2 and 3, the ball 4.

        IF FB_ENTRIES || FB_DIGITS == 6
; Puts hardware object X at A + Y - 3, or a pixel further left if it is a missile or the ball, round
; the 160 of a line. It takes effect at the next HMOVE. Each turn of the loop lasts 15 pixels and the
; remainder becomes the fine motion: the 2600 community's routine, known from Atari's Battlezone.
        FB_IN_ONE_PAGE 36
fb_place SUBROUTINE
        sty fb_scratch
        cmp #160
        bcc .add
        sbc #160
        clc
.add    adc fb_scratch
        bcs .wrap
        cmp #160
        bcc .strobe
.wrap   sbc #160
.strobe sec
        sta WSYNC
.divide sbc #15
        bcs .divide             ; 4, and 5 for each turn
        eor #7
        asl
        asl
        asl
        asl
        sta HMP0,x
        sta RESP0,x             ; 22, and 5 for each turn
        rts
        ENDIF

; X = the hardware object's row in the tables.
        MAC FB_FIND_ENTRY
        IF FB_FLICKER && {1} < 2
        ldx fb_wearer+{1}
        ELSE
        ldx #FB_ENTRY{1}
        ENDIF
        ENDM

; fb_scratch and A = how far the object's bottom is below the top of the field; 0 if none of it shows.
        MAC FB_FIND_DEPTH
        IF FB_FLICKER && {1} < 2
        lda #{1}
        cmp fb_wearers
        bcs .hidden
        ELSE
        lda fb_flags,x
        bpl .hidden
        ENDIF
        lda fb_y,x
        IF FB_STEP{1} == 2
        and #$FE
        ENDIF
        clc
        adc #[FB_ODD{1} + FB_HEIGHT{1} - FB_FIELD_TOP] & $FF
        cmp #FB_FIELD_LINES + FB_HEIGHT{1}
        bcc .found
.hidden lda #0
.found  sta fb_scratch
        ENDM

; Points {1} at the strip for look Y, so that the kernel's Y reads each row on its own line.
        MAC FB_AIM
        lda {2}_low,y
        clc
        adc fb_scratch
        sta {1}
        lda {2}_high,y
        adc #0
        sta {1}+1
        ENDM

        MAC FB_PREPARE_ROWS
        IF FB_METHOD{1} != FB_UNUSED
        FB_FIND_ENTRY {1}
        FB_FIND_DEPTH {1}
        IF FB_METHOD{1} == FB_BY_COUNTER
        IF FB_STEP{1} == 2
        lsr
        adc #0
        ENDIF
        sta fb_row{1}
        ENDIF
        IF FB_METHOD{1} == FB_BY_COMPARE
        lda #FB_FIELD_LINES + FB_HEIGHT{1}
        sec
        sbc fb_scratch
        sta fb_row{1}
        ENDIF
        IF {1} < 2
        ldy fb_look,x
        FB_AIM fb_art{1},fb_art
        IF FB_INKED{1}
        FB_AIM fb_ink{1},fb_ink{1}
        ENDIF
        ELSE
        IF FB_METHOD{1} == FB_BY_POINTER
        clc
        adc #<[fb_bar_{1} - FB_FIELD_LINES - 1]
        sta fb_art{1}
        lda #>[fb_bar_{1} - FB_FIELD_LINES - 1]
        adc #0
        sta fb_art{1}+1
        ENDIF
        ENDIF
        ENDIF
        ENDM

        MAC FB_PLACE_BAR
        IF FB_METHOD{1} != FB_UNUSED
        lda fb_x+FB_ENTRY{1}
        ldy #4
        ldx #{1}
        jsr fb_place
        ENDIF
        ENDM

        MAC FB_PLACE_PLAYER
        IF FB_METHOD{1} != FB_UNUSED
        FB_FIND_ENTRY {1}
        IF FB_SHAPES
; REFP mirrors all eight bits, so a narrower sprite has to move left to keep its place.
        ldy fb_look,x
        lda fb_flags,x
        and #FB_MIRRORED
        cmp #FB_MIRRORED
        lda fb_look_shift,y
        bcc .shift
        lda fb_mirrored_shift,y
.shift  tay
        ELSE
        ldy #3
        ENDIF
        lda fb_x,x
        ldx #{1}
        jsr fb_place
        ENDIF
        ENDM

; A player's size, direction and colour, and its missile's width.
        MAC FB_DRESS_PLAYER
        IF FB_METHOD{1} != FB_UNUSED
        FB_FIND_ENTRY {1}
        ldy fb_look,x
        lda fb_flags,x
        sta REFP{1}
        IF !FB_INKED{1}
        lda fb_look_colour,y
        sta FB_FIRST_COLOURS+{1}
        ENDIF
        ELSE
        lda #FB_MISSILE_COLOUR{1}
        sta FB_FIRST_COLOURS+{1}
        ENDIF
        lda #FB_MISSILE_SIZE{1}
        IF FB_SHAPES && FB_METHOD{1} != FB_UNUSED
        ora fb_look_size,y
        ENDIF
        sta NUSIZ{1}
        ENDM

; Runs in the blanking above the picture. The frame shows the tables as they are at this point.
fb_prepare SUBROUTINE
        IF FB_FLICKER
; The next two objects that are shown get the players.
        ldx fb_turn
        ldy #0
        lda #FB_OBJECTS
        sta fb_scratch
.look   lda fb_flags,x
        bpl .next
        stx fb_wearer,y
        iny
.next   inx
        cpx #FB_OBJECTS
        bcc .within
        ldx #0
.within cpy #2
        beq .chosen
        dec fb_scratch
        bne .look
.chosen stx fb_turn
        sty fb_wearers
        ENDIF
        FB_PREPARE_ROWS 0
        FB_PREPARE_ROWS 1
        FB_PREPARE_ROWS 2
        FB_PREPARE_ROWS 3
        FB_PREPARE_ROWS 4
        FB_PLACE_BAR 2
        FB_PLACE_BAR 3
        FB_PLACE_BAR 4
        IF FB_DIGITS != 6
        FB_PLACE_PLAYER 0
        FB_PLACE_PLAYER 1
        ENDIF
        IF FB_BAND
        jsr fb_prepare_score
        ENDIF
        sta WSYNC
        sta HMOVE               ; while the beam is blanked, so there is no comb
        rts
fb_prepare_end

; Runs just above the field, after the score has finished with the TIA.
fb_set_up_field SUBROUTINE
        IF FB_DIGITS == 6
        sta HMCLR
        FB_PLACE_PLAYER 0
        FB_PLACE_PLAYER 1
        sta WSYNC
        sta HMOVE
        lda #0
        sta VDELP1
        ENDIF
        FB_DRESS_PLAYER 0
        FB_DRESS_PLAYER 1
        lda #FB_DELAYED0
        sta VDELP0
        lda #FB_DELAYED4
        sta VDELBL
        jmp fb_load_first_line
fb_set_up_field_end
