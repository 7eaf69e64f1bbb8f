; Hare Run's rules, for pasmo. The kit draws the picture, and calls game_init once and game_frame
; after each picture. Names that begin with fb_ or FB_ are the kit's; OBJECT_, LOOK_ and ATTRIBUTES_
; are from scene.lua.

LIVES           equ 3
DAZED_FRAMES    equ 60          ; after a bump, nothing hurts for this long
LEAP            equ 16          ; in quarters of a line a frame
GROUND          equ 121         ; the hare's y
LEFT_EDGE       equ 8
RIGHT_EDGE      equ 160
THINGS          equ 4
SPACING         equ 72          ; pixels between two things
SPEED           equ 4           ; the ground's, in scene.lua

BRIGHT_RED      equ $42         ; attributes, on black paper
BRIGHT_WHITE    equ $47

lives:          db 0
dazed:          db 0            ; frames left
fall:           db 0            ; the hare's speed downwards, signed
next:           dw 0            ; in the course

; What comes, in order: a look and its y. A leap is two of these long.
course:         db LOOK_CARROT,124, LOOK_HEDGEHOG,124, LOOK_CARROT,124, LOOK_CARROT,124
                db LOOK_CROW,104, LOOK_CARROT,124, LOOK_CARROT,84, LOOK_CARROT,124
                db LOOK_HEDGEHOG,124, LOOK_CARROT,124, LOOK_CROW,116, LOOK_CARROT,124
                db LOOK_CROW,104, LOOK_CARROT,124, LOOK_CARROT,84, LOOK_CARROT,124
                db LOOK_HEDGEHOG,124, LOOK_CARROT,124, LOOK_HEDGEHOG,124, LOOK_CARROT,124
course_end:

game_init:
        ld a,LIVES
        ld (lives),a
        xor a
        ld (fall),a
        ld (fb_score),a         ; six digits of BCD, which the kit shows
        ld (fb_score+1),a
        ld (fb_score+2),a
        ld hl,course
        ld (next),hl
        ret

game_frame:
        ld ix,OBJECT_THING1     ; an object is a record, which the kit's calls take in IX
        ld b,THINGS
each_thing:
        push bc
        call move_thing
        ld bc,FB_OBJECT_SIZE
        add ix,bc
        pop bc
        djnz each_thing
        call show_status
        xor a
        call fb_read_stick
        ld c,a
        ld hl,dazed
        ld a,(hl)
        or a
        jr z,awake
        dec (hl)
awake:  ld a,(lives)
        or a
        jr nz,run_hare
        or (hl)                 ; the game is over; after a pause, fire starts another
        ret nz
        ld a,c
        and FB_FIRE
        ret z
        ld ix,OBJECT_THING1
        ld b,THINGS
clear_field:
        ld (ix+FB_FLAGS),0
        ld de,FB_OBJECT_SIZE
        add ix,de
        djnz clear_field
        ld a,FB_SHOWN
        ld (OBJECT_HARE+FB_FLAGS),a
        jp game_init

; The hare. C has the stick. The records are ours to change.

run_hare:
        ld ix,OBJECT_HARE
        ld b,(ix+FB_X)
        ld a,c
        and FB_LEFT
        jr z,not_left
        dec b
        dec b
not_left:
        ld a,c
        and FB_RIGHT
        jr z,not_right
        inc b
        inc b
not_right:
        ld a,b
        sub LEFT_EDGE
        cp RIGHT_EDGE-LEFT_EDGE+1
        jr nc,leap
        ld (ix+FB_X),b

leap:   ld hl,fall
        inc (hl)
        ld b,LOOK_HARE+1        ; stretched out, in the air
        ld a,(ix+FB_Y)
        cp GROUND
        jr c,move_hare
        ld a,(fb_tick)          ; on the ground, the first two frames take turns
        rrca
        rrca
        and 1
        add a,LOOK_HARE
        ld b,a
        ld (hl),0
        ld a,c
        and FB_UP|FB_FIRE
        jr z,move_hare
        ld (hl),-LEAP
move_hare:
        ld a,(hl)
        sra a
        sra a
        add a,(ix+FB_Y)
        cp GROUND
        jr c,dress
        ld a,GROUND
dress:  ld (ix+FB_Y),a
        ld (ix+FB_LOOK),b
        ld a,(dazed)
        or a
        ret z
        ld (ix+FB_LOOK),LOOK_HARE+2
        ret

; The things. IX is one of them.

move_thing:
        ld a,(fb_tick)
        and 7
        call z,fb_animate
        ld de,low -SPEED        ; E across, D down
        call fb_move            ; gives x in HL
        ld de,16
        add hl,de
        bit 7,h
        jr nz,come_again        ; it has left on the left
        ld iy,OBJECT_HARE
        call fb_overlap
        ret nc
        ld a,(ix+FB_LOOK)
        cp LOOK_CARROT
        jr nz,bump
        call fb_remove          ; hidden, it still keeps its place in the line
        ld de,$10               ; BCD
        jp fb_add_score

bump:   ld hl,dazed
        ld a,(hl)
        or a
        ret nz
        ld (hl),DAZED_FRAMES
        ld hl,lives
        dec (hl)
        ret nz
        ld (iy+FB_FLAGS),0      ; without FB_SHOWN
        ret

come_again:
        ld de,THINGS*SPACING-16
        add hl,de
        push hl
        ld hl,(next)
        ld a,(hl)
        ld (ix+FB_LOOK),a
        inc hl
        ld a,(hl)
        inc hl
        ld (next),hl
        ld de,course_end
        or a
        sbc hl,de
        jr nz,enter
        ld hl,course
        ld (next),hl
enter:  pop hl
        jp fb_spawn

; The hearts and the notice are in panel.png. Black ink on black paper hides them.
show_status:
        ld hl,ATTRIBUTES_HEARTS
        ld a,(lives)
        ld c,a
        ld b,3
each_heart:
        ld a,3
        sub b
        cp c                    ; the carry is set for a heart that is left
        sbc a,a
        and BRIGHT_RED
        ld (hl),a
        inc hl
        djnz each_heart
        ld a,c
        cp 1
        sbc a,a
        and BRIGHT_WHITE
        ld hl,ATTRIBUTES_NOTICE
        ld b,16
each_cell:
        ld (hl),a
        inc hl
        djnz each_cell
        ret
