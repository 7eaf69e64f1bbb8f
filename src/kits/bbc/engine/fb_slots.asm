; Only sixteen objects are live. Others are parked as secondary entries, or wait in their tertiary ones.
; SPDX-License-Identifier: 0BSD

!zone fb_slots

FB_PARKS = $80                  ; with a kind's margin
FB_NEST = 1                     ; with an entry's flips
FB_NEST_NEEDS = 5

; Clears the carry if the tile of fb_point is within A tiles of the screen. Keeps X and Y.
.is_near
        sta fb_scratch
        asl
        adc #9
        sta fb_scratch + 1
        lda fb_point + 2
        sec
        sbc fb_origin + 2
        clc
        adc fb_scratch
        cmp fb_scratch + 1
        bcs +
        lda fb_point + 3
        sec
        sbc fb_origin + 3
        clc
        adc fb_scratch
        cmp fb_scratch + 1
+       rts

; Makes an object of kind A at fb_point, if Y slots are free. Sets the carry and gives the slot in X if so.
fb_spawn
        sta fb_scratch + 2
        ldx #FB_SLOTS
-       dex
        cpx #FB_OBJECTS
        bcc .done
        lda fb_y,x
        bne -
        dey
        bmi +
        bne -
+       lda #0
        sta fb_palette,x
        sta fb_flips,x
        sta fb_shrink,x
        sta fb_state,x
        sta fb_home,x
        sta fb_dx,x
        sta fb_dy,x
        ldy fb_scratch + 2
        tya
        sta fb_kind,x
        lda fb_kind_looks,y
        sta fb_look,x
        jmp fb_place
.done   rts
fb_spawn_end

; Frees slot X if its object is far off: hands it back to its entry, parks it, or drops it. Keeps X.
fb_demote
        cpx #FB_OBJECTS
        bcc .done
        lda fb_y,x
        beq .done
        sta fb_point + 3
        lda fb_x,x
        sta fb_point + 2
        ldy fb_kind,x
        lda fb_kind_margins,y
        and #$7F
        jsr .is_near
        bcc .done
!if FB_ENTRIES {
        lda fb_home,x
        beq .homeless
        tay
        lda fb_entry_flags - 1,y
        lsr
        lda fb_state,x
        ora #$80
        bcc +
        lda fb_entry_data - 1,y
        adc #0
+       sta fb_entry_data - 1,y
        jmp fb_remove
}
.homeless
        lda fb_kind_margins,y
        bpl .drop
        ldy #FB_PARKED
-       dey
        bmi .done               ; with nowhere to go, it stays live
        lda fb_parked_y,y
        bne -
        lda fb_x,x
        sta fb_parked_x,y
        lda fb_y,x
        sta fb_parked_y,y
        lda fb_kind,x
        sta fb_parked_kind,y
        lda fb_x_fraction,x
        sta fb_scratch
        lda fb_y_fraction,x
        sta fb_scratch + 1
        lda fb_state,x
        asl fb_scratch
        rol
        asl fb_scratch
        rol
        asl fb_scratch + 1
        rol
        asl fb_scratch + 1
        rol
        sta fb_parked_rest,y
.drop   jmp fb_remove

; Brings secondary entry Y to life if it is near. Just off the screen it takes any slot; otherwise it leaves
; three. Keeps Y.
fb_promote
        lda fb_parked_y,y
        beq .back
        sta fb_point + 3
        lda fb_parked_x,y
        sta fb_point + 2
        ldx fb_parked_kind,y
        lda fb_kind_margins,x
        and #$7F
        jsr .is_near
        bcs .back
        sty fb_kept
        lda fb_parked_rest,y
        lsr
        ror
        ror
        pha
        and #$C0
        sta fb_point + 1
        pla
        ror
        ror
        and #$C0
        sta fb_point
        lda #1
        jsr .is_near
        ldy #1
        bcc +
        ldy #4
+       txa
        jsr fb_spawn
        ldy fb_kept
        bcc .back
        lda fb_parked_rest,y
        lsr
        lsr
        lsr
        lsr
        sta fb_state,x
        lda #0
        sta fb_parked_y,y
.back   rts

!if FB_ENTRIES {
; Brings fb_cell_entry to life in fb_cell, unless it is a nest or is live already.
fb_wake
        ldx fb_cell_entry
        beq .back
        lda fb_entry_flags - 1,x
        lsr
        bcs .back
        lda fb_entry_data - 1,x
        bpl .back
        ldy #1
        jsr .bring_out
        bcc .back
        lda fb_entry_data - 1,y
        and #$7F
        sta fb_entry_data - 1,y
        sta fb_state,x
        rts

; The same, and a nest lets a creature out.
fb_stir
        ldx fb_cell_entry
        beq .back
        lda fb_entry_flags - 1,x
        lsr
        bcc fb_wake
        lda fb_entry_data - 1,x
        beq .back
        ldy #FB_NEST_NEEDS
        jsr .bring_out
        bcc .back
        ldx fb_cell_entry
        dec fb_entry_data - 1,x
        rts

; Spawns entry X's object, in the middle of its cell's floor; or of its ceiling, if it is upside down.
.bring_out
        sty fb_scratch + 3
        lda fb_cell
        sta fb_point + 2
        lda fb_cell + 1
        sta fb_point + 3
        ldy fb_entry_kinds - 1,x
        lda fb_kind_looks,y
        tay
        lda fb_widths,y
        eor #$F0
        lsr
        and #$70
        sta fb_point
        lda fb_entry_flags - 1,x
        and #FB_UPSIDE_DOWN
        eor #FB_UPSIDE_DOWN
        beq +
        lda fb_heights,y
        eor #$F8
        and #$F8
+       sta fb_point + 1
        lda fb_entry_kinds - 1,x
        ldy fb_scratch + 3
        jsr fb_spawn
        bcc +
        ldy fb_cell_entry
        tya
        sta fb_home,x
        lda fb_entry_flags - 1,y
        and #FB_MIRRORED + FB_UPSIDE_DOWN
        sta fb_flips,x
+       rts
}

; A frame's share of the housekeeping: four slots, four secondary entries, and one cell of the screen.
fb_tend_slots
        lda fb_turns
        and #3
-       tax
        jsr fb_demote
        txa
        clc
        adc #4
        cmp #FB_SLOTS
        bcc -
        lda fb_turns
        and #7
-       tay
        jsr fb_promote
        tya
        clc
        adc #8
        cmp #FB_PARKED
        bcc -
!if FB_ENTRIES {
        ldx #0
-       inc fb_patrol,x
        lda fb_patrol,x
        eor #9
        bne +
        sta fb_patrol,x
        inx
        cpx #2
        bne -
+       ldx #1
-       lda fb_patrol,x
        clc
        adc fb_origin + 2,x
        sta fb_cell,x
        dex
        bpl -
        jsr fb_look_up
        jmp fb_stir
} else {
        rts
}
