; The keyboard and the joysticks. SPDX-License-Identifier: 0BSD

!zone fb_controls

.axes   !fill 4, $80            ; across and down, for each stick
.channel !byte 0
.typing !byte 0                 ; bit 7: a key was used, so the first stick may not be there

; Takes the converter's result if it has one, and starts it on the next axis.
fb_poll_sticks
        lda FB_ADC
        bmi +
        ldx .channel
        lda FB_ADC + 1
        sta .axes,x
        inx
        txa
        and #3
        sta .channel
        sta FB_ADC
+       rts

; Up, down, left and right are :, /, Z and X, or the cursor keys. Return and Space fire.
.keys   !byte $48, $39, $68, $29, $61, $19, $42, $79, $49, $62

; Gives FB_UP, FB_DOWN, FB_LEFT, FB_RIGHT and FB_FIRE for player X, 0 or 1. The keys are the first's.
fb_read_stick
        sty fb_kept + 1
        lda #0
        sta fb_scratch
        txa
        bne .stick
        lda #$7F
        sta FB_SYSTEM_VIA + FB_DDRA
        lda #3                  ; the keyboard stops scanning by itself
        sta FB_SYSTEM_VIA + FB_ORB
        ldy #9
-       lda .keys,y
        sta FB_SYSTEM_VIA + FB_ORA
        lda FB_SYSTEM_VIA + FB_ORA
        sta fb_scratch + 1
        lda .keys - 1,y
        sta FB_SYSTEM_VIA + FB_ORA
        lda FB_SYSTEM_VIA + FB_ORA
        ora fb_scratch + 1
        asl
        rol fb_scratch
        dey
        dey
        bpl -
        lda #11
        sta FB_SYSTEM_VIA + FB_ORB
        sty FB_SYSTEM_VIA + FB_DDRA ; all outputs again, for the sound chip
        lda fb_scratch
        beq .stick
        sty .typing
.stick  lda FB_SYSTEM_VIA + FB_ORB
        and .buttons,x
        cmp #1
        lda #0
        bcs +
        sta .typing
        lda #1
+       cpx #0
        bne +
        bit .typing
        bmi .keyed
+       sta fb_scratch + 1
        txa
        asl
        tay
        jsr .axis
        iny
        jsr .axis
        lda fb_scratch + 1
.keyed  ora fb_scratch
        ldy fb_kept + 1
        rts

; An axis reads high to the left and up.
.axis   lda #$3F
        cmp .axes,y
        rol fb_scratch + 1
        lda .axes,y
        cmp #$C0
        rol fb_scratch + 1
        rts
.buttons !byte $10, $20
fb_read_stick_end
