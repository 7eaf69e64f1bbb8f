; The interrupts: the foot of the picture, the waterline, and the head of the picture if there is a panel.
; SPDX-License-Identifier: 0BSD

!zone fb_beam

; A view is what the interrupts need for a picture. The palette's bytes are for colour 0.
.START = 0 : .SKY = 2 : .SHORE = 3 : .SEA = 4 : .WATER = 5 : .HEAD = 7 : .VIEW = 8
.view           !byte 0, 8, 7, 7, 7, $FF, $FF, >FB_TO_HEAD
fb_next_view    !fill .VIEW

; In microseconds from the interrupt at the foot.
.TO_WATER = 55 * 64 - 93        ; the blanking before line 0
FB_TO_HEAD = 55 * 64 - 40       ; early in line 0

; Offers the view from the origin at X in the zero page, for the next picture.
fb_offer_view
        lda #0
        sta fb_offered
        jsr fb_find_in_ring
        lsr
        ror fb_target
        lsr
        ror fb_target
        lsr
        ror fb_target
        sta fb_next_view + .START + 1
        lda fb_target
        sta fb_next_view + .START
        lda fb_sky
        ldy fb_flash_left
        beq +
        lda fb_flash_colour
+       and #7
        eor #7
        sta fb_next_view + .SKY
!if FB_WATER {
        ldy fb_flash_left
        bne +
        lda #FB_SHORE_COLOUR XOR 7
        sta fb_next_view + .SHORE
        lda #FB_SEA_COLOUR XOR 7
        bpl ++
+       sta fb_next_view + .SHORE
++      sta fb_next_view + .SEA
        lda fb_water
        and #$F8
        sec
        sbc 1,x
        tay
        lda fb_water + 1
        sbc 3,x
        bcs +
        ldx fb_next_view + .SEA ; above the picture
        stx fb_next_view + .SKY
        bcc .never
+       cmp #8
        bcc ++
.never  lda #$10                ; later than the timer will ever get
++      sty fb_target
        ldy #3
-       asl fb_target
        rol
        dey
        bne -
        tay
        lda fb_target
        clc
        adc #<.TO_WATER
        sta fb_next_view + .WATER
        tya
        adc #>.TO_WATER
        sta fb_next_view + .WATER + 1
}
!if FB_PANEL {
        ldx #>FB_TO_HEAD
!if FB_WATER {
        tya                     ; the head's interrupt keeps clear of water in the first lines
        bne +
        inx
+
}
        stx fb_next_view + .HEAD
}
fb_view_offered
        inc fb_offered
        lda fb_flash_left
        beq +
        dec fb_flash_left
+       rts

fb_wait_for_view
        lda fb_offered
        bne fb_wait_for_view
.idle   rts

fb_interrupt
        bit FB_SYSTEM_VIA + FB_IFR
        bvs .foot
!if FB_PANEL {
        bpl .head
}
        ; One line of the shore's colour. Both writes fall in the borders.
        lda .view + .SHORE
        sta FB_ULA_PALETTE
        lda FB_SYSTEM_VIA + FB_T2
        !for .i, 1, 9 { jsr .idle }
        lda .view + .SEA
        sta FB_ULA_PALETTE
        lda FB_IRQ_A
        rti

!if FB_PANEL {
; The 6845 is made to show two frames in one: the picture's 32 rows, then the panel's one and the blanking.
.head   txa
        pha
        lda #32
        +fb_crtc 6
        lda #35
        +fb_crtc 7
        lda #31
        +fb_crtc 4
        lda #>(fb_panel >> 3)
        +fb_crtc 12
        lda #<(fb_panel >> 3)
        +fb_crtc 13
        lda FB_USER_VIA + FB_T2
        jmp .leave
}

; The timers are started first, from whichever view will be shown, so that they are as late in every frame.
.foot   txa
        pha
        ldx fb_offered
        lda .views,x
        tax
!if FB_WATER {
        lda .view + .WATER,x
        sta FB_SYSTEM_VIA + FB_T2
        lda .view + .WATER + 1,x
        sta FB_SYSTEM_VIA + FB_T2 + 1
}
!if FB_PANEL {
        lda .view + .HEAD,x
        sta FB_USER_VIA + FB_T2 + 1
}
        txa
        beq +
fb_view_taken
        ldx #.VIEW - 1
-       lda fb_next_view,x
        sta .view,x
        dex
        bpl -
        dec fb_offered
+       lda .view + .SKY
        sta FB_ULA_PALETTE
        lda .view + .START
        +fb_crtc 13
        lda .view + .START + 1
        +fb_crtc 12
!if FB_PANEL {
        lda #1
        +fb_crtc 6
        lda #3
        +fb_crtc 7
        lda #6
        +fb_crtc 4
}
        lda FB_SYSTEM_VIA + FB_T1
fb_ticks
        inc fb_tick
.leave  pla
        tax
        lda FB_IRQ_A
        rti
.views  !byte 0, .VIEW
