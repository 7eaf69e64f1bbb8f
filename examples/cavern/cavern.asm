; Cavern. Left and right walk or steer, up fires the jet-pack, and fire shoots. The key opens the doors to the
; teleporter. Bring six crystals to a console in the wreck.

CRYSTALS = 6
FULL     = 16                   ; energy
WIDTH    = 5 : HEIGHT = 22      ; the explorer's
FASTEST_ACROSS = 32             ; in fractions of a tile a frame: one step of the screen
FASTEST_DOWN   = 64

stick    = $03
landed   = $04                  ; bit 7
energy   = $05
found    = $06
has_key  = $07
hurt     = $08                  ; frames for which nothing hurts again
bound    = $09                  ; the backdrop that a teleport leads to
was      = $0A                  ; the explorer's x before this frame
bars     = $0C                  ; how much of each the panel shows
limit    = $0E
won      = $0F

game_init
        lda #0
        ldx #won - stick
-       sta stick,x
        dex
        bpl -
        lda #FULL
        sta energy
        sta bars + 1            ; a new game finds the last one's crystals in the panel
        rts

game_frame
        ldx #0
        jsr fb_read_stick
        sta stick
        lda fb_x_fraction
        sta was
        lda fb_x
        sta was + 1
        lda won
        bne celebrate
        lda fb_shrink
        bne teleport
        jsr steer
        jsr fly
        jsr dress
        jsr shoot
        jsr look_for_console
live    ldx #FB_SLOTS - 1
-       lda fb_y,x
        beq +
        jsr act
+       dex
        cpx #FB_OBJECTS
        bcs -
        lda hurt
        beq +
        dec hurt
+       ldx #0
        lda energy
        jsr show_bar
        inx
        lda found
        asl
        jmp show_bar

; The explorer shrinks away, goes at 16, and grows again.
teleport
        dec fb_shrink
        lda fb_shrink
        cmp #16
        bne live
        lda bound
        jsr fb_set_backdrop
        lda #FULL
        sta energy
        lda #0
        sta fb_dx
        sta fb_dy
        rts

begin_teleport
        ldy fb_shrink
        bne +
        sta bound
        lda #32
        sta fb_shrink
+       rts

; The sky changes colour for a while, and then fire starts again.
celebrate
        bmi +
        lda fb_turns
        and #15
        bne live
        inc won
        lda won
        ldy #16
        jsr fb_flash
        lda won
        cmp #14
        bcc live
        ror won
+       lda stick
        and #FB_FIRE
        beq live
        jmp fb_reset

look_for_console
        lda found
        cmp #CRYSTALS
        bne +
        ldx #OBJECT_EXPLORER
        lda #WIDTH / 2
        ldy #HEIGHT / 2
        jsr fb_locate
        jsr fb_tile_at
        cmp #TILE_CONSOLE
        bne +
        inc won
        lda #0
        ldy #$50
        jsr fb_add_score
+       rts

; Water slows everything, and almost carries the explorer.
steer   ldx #OBJECT_EXPLORER
        lda fb_y_fraction
        cmp fb_water
        lda fb_y
        sbc fb_water + 1
        lda #FASTEST_DOWN
        bcc +
        lda #FASTEST_DOWN / 4
+       sta limit
        lda stick
        and #FB_UP
        beq +
        lda #-4
+       clc
        adc #2
        clc
        adc fb_dy
        jsr clamp
        sta fb_dy

        lda limit
        cmp #FASTEST_DOWN
        bcc +
        lsr limit
        bit landed
        bpl +
        lsr limit
+       lda stick
        and #FB_LEFT + FB_RIGHT
        beq .slow
        cmp #FB_RIGHT
        lda #2
        bcs +
        lda #-2
+       pha
        asl
        jsr fb_flip
        pla
.push   clc
        adc fb_dx
        jsr clamp
        sta fb_dx
        rts
.slow   lda fb_dx
        beq .push
        asl
        lda #2
        bcs .push
        lda #-2
        bne .push

; Keeps A between -limit and limit.
clamp   bmi +
        cmp limit
        bcc ++
        lda limit
        rts
+       clc
        adc limit
        bpl +
        lda #0
+       sec
        sbc limit
++      rts

fly     lda fb_dx
        beq .down
        ldx #0
        jsr glide
        bcs .down
        jsr side_is_blocked
        bcc .down
        ldx #1                  ; a slope can be climbed
        lda #-32
        jsr add_to_place
        jsr side_is_blocked
        bcc .down
        ldx #1
        lda #32
        jsr add_to_place
        jsr step_back

.down   ldx #1
        lda fb_dy
        jsr glide
        bcs .flown
        lsr landed
        ldx #OBJECT_EXPLORER
        ldy #HEIGHT - 1
        lda fb_dy
        bpl +
        ldy #0
        lda fb_y                ; the top of the sky
        cmp #2
        bcc .blocked
+       lda #0
        jsr probe
        bcs .blocked
        lda #WIDTH - 1
        jsr probe
        bcc .flown
.blocked
        lda #0
        sec
        sbc fb_dy
        sta landed
        ldx #1
        jsr add_to_place
        lda #0                  ; slower next time, so that it settles on the ground
        ldx fb_dy
        cpx #$80
        bcs +
        txa
        lsr
        lsr
+       sta fb_dy
.flown  rts

step_back
        lda was
        sta fb_x_fraction
        lda was + 1
        sta fb_x
        lda #0
        sta fb_dx
        rts

; Moves the explorer by A on axis X. Sets the carry and waits instead, if the screen has fallen behind that way.
glide   tay
        lda fb_camera + 2,x
        sec
        sbc fb_origin + 2,x
        iny
        dey
        bpl +
        eor #$FF
+       cmp #2
        bmi +
        sec
        rts
+       tya
add_to_place
        ldy .axes,x
        pha
        clc
        adc fb_x_fraction,y
        sta fb_x_fraction,y
        pla
        and #$80
        beq +
        lda #$FF
+       adc fb_x,y
        sta fb_x,y
        clc
        rts
.axes   !byte 0, fb_y - fb_x

side_is_blocked
        ldx #OBJECT_EXPLORER
        ldy #HEIGHT - 1
        jsr .side
        bcs +
        ldy #0
.side   lda #0
        bit fb_dx
        bmi probe
        lda #WIDTH - 1
probe   jsr fb_locate
        jmp fb_solid_at
+       rts

dress   lda fb_turns
        lsr
        lsr
        and #1
        tay
        lda stick
        and #FB_UP
        bne .jet
        lda fb_dx
        beq +
        bit landed
        bpl +
        iny
        tya
        bne .wear
+       lda #0
        beq .wear
.jet    tya
        clc
        adc #3
.wear   clc
        adc #LOOK_EXPLORER
        sta fb_look
        rts

shoot   ldx #OBJECT_SHOT
        lda fb_y + OBJECT_SHOT
        bne .flies
        lda stick
        and #FB_FIRE
        beq .done
        ldx #OBJECT_EXPLORER
        lda #1
        ldy #9
        jsr fb_locate
        ldx #OBJECT_SHOT
        jsr fb_place
        lda #4
        bit fb_flips
        bpl +
        lda #-4
+       sta fb_dx,x
        lda #16
        sta fb_state,x
.flies  lda fb_dx,x
        ldy #0
        jsr fb_move
        jsr fb_solid_at
        bcs +
        dec fb_state,x
        bne .done
+       jmp fb_remove
.done   rts

; Slot X does what its kind does.
act     ldy fb_kind,x
        lda .deeds_high - KIND_BAT,y
        pha
        lda .deeds_low - KIND_BAT,y
        pha
.idle   rts
.deeds_low  !byte <(bat - 1), <(fish - 1), <(crystal - 1), <(key - 1), <(door - 1), <(beam - 1), <(.idle - 1), <(blast - 1)
.deeds_high !byte >(bat - 1), >(fish - 1), >(crystal - 1), >(key - 1), >(door - 1), >(beam - 1), >(.idle - 1), >(blast - 1)

; Sets Z in one frame of four, which differs from slot to slot.
is_its_turn
        txa
        eor fb_turns
        and #3
        rts

touches_explorer
        ldy #OBJECT_EXPLORER
        jmp fb_overlap

bat     ldy #OBJECT_SHOT
        jsr fb_overlap
        bcs .killed
        jsr is_its_turn
        bne .rest
        jsr fb_animate
        lda fb_turns            ; it flutters towards the explorer, across and down in turn
        and #4
        beq +
        lda fb_x_fraction,x
        cmp fb_x_fraction
        lda fb_x,x
        sbc fb_x
        ldy #0
        lda #3
        bcc .flutter
        lda #-3
        bcs .flutter
+       lda fb_y_fraction,x
        cmp fb_y_fraction
        lda fb_y,x
        sbc fb_y
        lda #0
        ldy #5
        bcc .flutter
        ldy #-5
.flutter
        jsr probe
        bcs bite
        jsr fb_place
bite    jsr touches_explorer
        bcc .rest
        lda hurt
        ora fb_shrink
        ora won
        bne .rest
        lda #40
        sta hurt
        lda #1                  ; red
        ldy #3
        jsr fb_flash
        dec energy
        dec energy
        bne .rest
        lda #BACKDROP_WRECK
        jmp begin_teleport
.killed lda #0
        sta fb_y + OBJECT_SHOT
        tay
        jsr fb_locate
        jsr fb_remove
        lda #$50
        jsr fb_add_score
        stx limit
        lda #KIND_BLAST
        iny
        jsr fb_spawn
        ldx limit
.rest   rts

; A fish swims to and fro. Its state is 1 while it goes left.
fish    jsr is_its_turn
        bne .rest
        jsr fb_animate
        ldy #3
        lda fb_state,x
        lsr
        jsr fb_flip
        lda #9
        ldy fb_state,x
        beq +
        lda #-2
+       ldy #3
        jsr probe
        lda fb_state,x
        bcc +
        eor #1
        sta fb_state,x
+       asl
        asl
        eor #$FF
        adc #3
        ldy #0
        jsr fb_move
        jmp bite

crystal jsr is_its_turn
        bne .rest
        jsr touches_explorer
        bcc .rest
        inc found
.taken  lda #0
        ldy #$05
        jsr fb_add_score
        jmp fb_remove

key     jsr touches_explorer
        bcc .rest
        inc has_key
        bne .taken

door    lda fb_shrink,x
        bne .opening
        jsr touches_explorer
        bcc .still
        lda has_key
        bne +
        jmp step_back
+       lda #7
        sta fb_shrink,x
.opening
        jsr is_its_turn
        bne .still
        inc fb_shrink,x
        lda fb_shrink,x
        cmp #13
        bcs .taken
.still  rts

beam    jsr is_its_turn
        bne .still
        jsr fb_animate
        jsr touches_explorer
        bcc .still
        lda #BACKDROP_GROTTO
        ldy fb_y
        bpl +
        lda #BACKDROP_WRECK
+       jmp begin_teleport

blast   jsr is_its_turn
        bne .still
        jsr fb_animate
        bcc .still
        jmp fb_remove

; Brings bar X one step nearer to the length A. Keeps X.
show_bar
        cmp bars,x
        beq .still
        lda .inks,x
        bcs +
        dec bars,x
        lda #$C0
+       pha
        lda bars,x
        bcc +
        inc bars,x
+       asl
        asl
        asl
        adc .lows,x
        sta .bar + 1
        lda .highs,x
        adc #0
        sta .bar + 2
        pla
        ldy #4
.bar    sta SCREEN_ENERGY,y
        dey
        bne .bar
        rts
.inks   !byte $CC, $E8
.lows   !byte <SCREEN_ENERGY, <SCREEN_CRYSTALS
.highs  !byte >SCREEN_ENERGY, >SCREEN_CRYSTALS
