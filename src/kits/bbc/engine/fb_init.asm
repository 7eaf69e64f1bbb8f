; Takes the machine over, and sets the scene out. SPDX-License-Identifier: 0BSD

!zone fb_init

; 64 bytes by 32 rows in 312 lines, not interlaced, and blank for now.
.crtc   !byte 127, 64, 90, $28, 38, 0, 32, 35, $30, 7, $20, 0, 8, 0
; From the end of vertical sync to the line after the picture, in microseconds.
.TO_FOOT = 286 * 64 + 60

fb_init
        sei
        cld
        bit FB_ECONET_OFF       ; the kit may lie over the NMI's handler
        lda #$7F
        sta FB_SYSTEM_VIA + FB_IER
        sta FB_USER_VIA + FB_IER
        lda #$40                ; timer 1 runs free
        sta FB_SYSTEM_VIA + FB_ACR
        sta FB_USER_VIA + FB_ACR
        lda #4
        sta FB_SYSTEM_VIA + FB_PCR
        sta FB_SYSTEM_VIA + FB_ORB ; with the next, the screen wraps after 16 KB
        lda #5
        sta FB_SYSTEM_VIA + FB_ORB
        lda #$F4                ; two pixels to a byte
        sta FB_ULA
        ldx #13
-       lda .crtc,x
        stx FB_CRTC
        sta FB_CRTC + 1
        dex
        bpl -
        lda #$07                ; colours 8 to 15 look like 0 to 7
-       sta FB_ULA_PALETTE
        eor #$80
        sta FB_ULA_PALETTE
        clc
        adc #$8F
        cmp #$7F
        bne -

        ldx #$FF                ; the start-up's beep may be sounding
        stx FB_SYSTEM_VIA + FB_DDRA
        txa
--      sta FB_SYSTEM_VIA + FB_ORA
        ldy #0
        sty FB_SYSTEM_VIA + FB_ORB
        ldy #8
-       dey
        bne -
        ldy #8
        sty FB_SYSTEM_VIA + FB_ORB
        sec
        sbc #$20
        bmi --

        lda #0
        tax
-       sta fb_pixels,x
        sta fb_x_fraction,x
        sta fb_strip + $200,x
        inx
        bne -
        ldx #fb_zero_page_end - FB_ZERO_PAGE
-       sta FB_ZERO_PAGE - 1,x
        dex
        bne -
        sta FB_ADC
        inx
        stx fb_known_x          ; no cell is known: only the first could be taken for (0, 0)
        ldx #FB_BASE + 1 - FB_LIMIT
-       lda .screen,x
        sta fb_origin + FB_LIMIT,x
        dex
        bpl -
        stx fb_surveyed
        lda #>fb_strip
        sta fb_strip_at + FB_BASE + 1

        ldx #FB_OBJECTS - 1
-       !for .i, 0, 4 {
        lda fb_first_slots + .i * FB_OBJECTS,x
        sta fb_x_fraction + .i * FB_SLOTS,x
        }
        lda fb_first_flips,x
        sta fb_flips,x
        lda fb_first_kinds,x
        sta fb_kind,x
        dex
        bpl -
!if FB_ITEMS {
        ldx #FB_ITEMS - 1
-       !for .i, 0, 3 {
        lda fb_first_parked + .i * FB_ITEMS,x
        sta fb_parked_kind + .i * FB_PARKED,x
        }
        dex
        bpl -
}
!if FB_ENTRIES {
        ldx #FB_ENTRIES
-       lda fb_first_entry_data - 1,x
        sta fb_entry_data - 1,x
        dex
        bne -
}
        lda #$FF
        sta fb_follow
        lda #0
        jsr fb_set_backdrop
        lda #FB_FOLLOWED
        sta fb_follow

        ; The timers keep step with the picture for good, once they are started from a steady sync.
        ldy #3
--      lda #$7F
        sta FB_SYSTEM_VIA + FB_IFR
        lda #2
-       bit FB_SYSTEM_VIA + FB_IFR
        beq -
        dey
        bne --
        lda #<.TO_FOOT
        sta FB_SYSTEM_VIA + FB_T1
        lda #>.TO_FOOT
        sta FB_SYSTEM_VIA + FB_T1 + 1
!if FB_PANEL {
        lda #<FB_TO_HEAD
        sta FB_USER_VIA + FB_T2
        lda #8                  ; two lines into the first picture
        sta FB_USER_VIA + FB_T2 + 1
        lda #$A0
        sta FB_USER_VIA + FB_IER
}
        lda #<(312 * 64 - 2)
        sta FB_SYSTEM_VIA + FB_T1_LATCH
        lda #>(312 * 64 - 2)
        sta FB_SYSTEM_VIA + FB_T1_LATCH + 1
        lda #$C0 + FB_WATER * $20
        sta FB_SYSTEM_VIA + FB_IER
        lda #<fb_interrupt
        sta FB_IRQ_VECTOR
        lda #>fb_interrupt
        sta FB_IRQ_VECTOR + 1
        cli
        rts
.screen !byte $F0, $F8, 7, 7, 0, $40
fb_init_end
