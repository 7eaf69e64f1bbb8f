#include "support/random_routines.h"

enum { ROUTINES = 6, DEEPEST = 2, VARIABLES = 6 };

/* In these, %v is a variable, %b a byte, %c a condition, %r a later routine, %B a block, and %1 to %3 are new
 * labels. No address ever reaches the sum, since removing code changes those. */
typedef struct {
    const char *opening, *closing;
    const char *const *conditions, *const *plain, *const *nested;
} Phrases;

static const char *const M6502_CONDITIONS[] = {"bcc", "bcs", "beq", "bne", "bmi", "bpl", "bvc", "bvs", NULL};
static const char *const M6502_PLAIN[] = {
    " lda #%b",
    " ldx #%b",
    " ldy #%b",
    " lda %v",
    " ldx %v",
    " ldy %v",
    " sta %v",
    " stx %v",
    " sty %v",
    " sta %v",
    " clc",
    " sec",
    " clv",
    " adc #%b",
    " sbc %v",
    " adc %v",
    " and #%b",
    " ora #%b",
    " eor #%b",
    " eor %v",
    " cmp #%b",
    " cpx #%b",
    " cpy #%b",
    " cmp %v",
    " bit %v",
    " asl",
    " lsr",
    " rol",
    " ror",
    " inc %v",
    " dec %v",
    " rol %v",
    " lsr %v",
    " tax",
    " tay",
    " txa",
    " tya",
    " inx",
    " dex",
    " iny",
    " dey",
    " jsr add",
    " jsr add",
    " txa| jsr add",
    " tya| jsr add",
    " php| pla| jsr add",
    " and #3| tax| lda v1,x",
    " ldy #2| lda v0,y",
    " and #7| tay| sta table,y",
    " ldx #6| eor table - 1,x",
    " lda #<pair| sta pointer| lda #>pair| sta pointer + 1| ldy #1| lda (pointer),y",
    " sta pair + 1",
    " stx pair + 1| lda pair + 1",
    " sta %1 + 1|%1| ldx #%b",
    " %c %1| lda #%b| !byte $2C|%1| lda #%b| bit %v",
    " %c %1 + 1|%1| lda #$38",
    " jsr inline| !byte %b| ldy #0",
    " ldx #2|%1| adc v2,x| dex| bpl %1",
    " ldy #0|%1| eor v0,y| iny| cpy #5| bne %1",
    NULL};
static const char *const M6502_NESTED[] = {
    " %c %1|%B|%1",
    " %c %1|%B| jmp %2|%1|%B|%2",
    " jsr %r",
    " jsr %r",
    " %c %1| jmp %r|%1",
    " jmp %1|%B|%1",
    " %c %1| rts|%1",
    " pha| jsr %r| pla",
    " php| jsr %r| plp",
    " jsr %1|%B| jmp %2|%1| %c %3| pla| pla| lda %v| rts|%3| rts|%2",
    " lda #2| sta count%1|%1|%B| dec count%1| bne %1| jmp %2|count%1| !byte 0|%2",
    " lda #>(%1 - 1)| pha| lda #<(%1 - 1)| pha| lda %v| rts|%B|%1",
    (" and #1| tax| lda %3,x| sta vector| lda %3 + 2,x| sta vector + 1| txa| jmp (vector)|%3| !byte <%1, "
     "<%2, "
     ">%1, >%2|%1|%B| rts|%2"),
    " lda #<%1| sta %2 + 1| lda #>%1| sta %2 + 2| lda %v|%2| jmp $FFFF|%B|%1",
    NULL};

static const Phrases M6502_PHRASES = {
    " jmp begin| * = $10|v0 * = * + 1|v1 * = * + 1|v2 * = * + 1|v3 * = * + 1|v4 * = * + 1|v5 * = * + 1|wall "
    "* = * + 4|pointer * = * + 2|vector * = * + 2|turns * = * + 1|pair * = * + 3| * = $0810|begin sei| lda "
    "#0| sta $7000| sta $7001| sta $7002| tax| tay| clv| lda #12| sta turns|again| lda turns| asl| asl| asl| "
    "eor $7000| sta v0| asl| sta v1| adc $7001| sta v2| sta v3| ror| sta v4| sta v5| sta pair + 1| jsr "
    "routine0| jsr add| dec turns| bne again| inc $7002| jmp *|add| clc| adc $7000| asl| adc #0| sta $7000| "
    "adc $7001| sta $7001| rts|inline| pla| sta pointer| pla| sta pointer + 1| ldy #1| lda (pointer),y| jsr "
    "add| lda pointer| clc| adc #1| tay| lda pointer + 1| adc #0| pha| tya| pha| lda #0| clc| clv| rts",
    "|table !byte 1, 2, 3, 4, 5, 6, 7, 8", M6502_CONDITIONS, M6502_PLAIN, M6502_NESTED};

static const char *const Z80_CONDITIONS[] = {"nz", "z", "nc", "c", "po", "pe", "p", "m", NULL};
static const char *const Z80_PLAIN[] = {" ld a,%b",
                                        " ld b,%b",
                                        " ld c,%b",
                                        " ld d,%b",
                                        " ld l,%b",
                                        " ld a,(%v)",
                                        " ld (%v),a",
                                        " ld (%v),a",
                                        " ld hl,(v1)",
                                        " ld (v2),de",
                                        " ld bc,%b",
                                        " ld a,b",
                                        " ld b,a",
                                        " ld c,a",
                                        " ld a,c",
                                        " ld e,a",
                                        " ld a,h",
                                        " ld h,e",
                                        " ld ixl,a",
                                        " ld a,ixl",
                                        " ex de,hl",
                                        " exx",
                                        " ex af,af'",
                                        " add a,%b",
                                        " adc a,c",
                                        " sub b",
                                        " sbc a,a",
                                        " and %b",
                                        " or %b",
                                        " xor %b",
                                        " xor a",
                                        " or a",
                                        " and a",
                                        " sub a",
                                        " cp %b",
                                        " cp e",
                                        " cp a",
                                        " add hl,de",
                                        " sbc hl,bc",
                                        " inc a",
                                        " dec b",
                                        " inc c",
                                        " inc hl",
                                        " dec de",
                                        " scf",
                                        " ccf",
                                        " cpl",
                                        " neg",
                                        " daa",
                                        " rla",
                                        " rrca",
                                        " rl c",
                                        " srl a",
                                        " bit 2,b",
                                        " set 1,e",
                                        " res 0,a",
                                        " call sum",
                                        " call sum",
                                        " ld a,b| call sum",
                                        " ld a,c| call sum",
                                        " ld a,e| xor h| call sum",
                                        " push af| pop bc| ld a,c| and $D7| ld c,a| call sum",
                                        " push hl| ld hl,pair| inc hl| ld a,(hl)| pop hl",
                                        " ld (pair + 1),a",
                                        " push hl| ld hl,last| dec hl| add a,(hl)| pop hl",
                                        " ld (before),a| ld a,(before)",
                                        " ld hl,table| ld de,pair| ld bc,2| ldir| ld hl,%b| ld de,%b",
                                        " ld (%1 + 1),a|%1: ld c,%b",
                                        " jp %c,%1| ld a,%b| defb $11|%1: ld a,%b| ld de,%b",
                                        " call inline| defb %b| ld hl,%b",
                                        " ld b,3|%1: add a,b| djnz %1",
                                        NULL};
static const char *const Z80_NESTED[] = {
    " jp %c,%1|%B|%1:",
    " jp %c,%1|%B| jp %2|%1:|%B|%2:",
    " call %r",
    " call %c,%r",
    " jp %c,%r",
    " jp %1|%B|%1:",
    " ret %c",
    " push bc| call %r| pop bc",
    " push af| call %r| pop af",
    " call %1|%B| jp %2|%1: ret %c| pop hl| ld hl,%b| ret|%2:",
    (" ld a,2| ld (count%1),a|%1:|%B| ld a,(count%1)| dec a| ld (count%1),a| jp nz,%1| jp %2|count%1: defb "
     "0|%2:"),
    " ld hl,%1| push hl| ld hl,%b| ret|%B|%1:",
    (" and 2| ld e,a| ld d,0| ld hl,%3| add hl,de| ld e,(hl)| inc hl| ld d,(hl)| push de| pop iy| ld hl,0| "
     "ld "
     "de,0| or a| jp (iy)|%3: defw %1, %2|%1:|%B| ret|%2:"),
    " ld hl,%1| ld (%2 + 1),hl| ld hl,%b|%2: jp 0|%B|%1:",
    NULL};

static const Phrases Z80_PHRASES = {
    " di| ld sp,$7F00| ld hl,0| ld ($7000),hl| ld ($7002),hl| ld ix,0| ld b,h| ld c,h| ld d,h| ld e,h| exx| "
    "ld hl,0| ld b,h| ld c,h| ld d,h| ld e,h| xor a| ex af,af'| ld a,12| ld (turns),a|again: ld a,($7000)| "
    "ld (v0),a| add a,a| ld (v1),a| ld a,(turns)| ld (v2),a| rrca| ld (v3),a| cpl| ld (v4),a| ld (v5),a| "
    "call routine0| call sum| ld a,(turns)| dec a| ld (turns),a| jp nz,again| inc a| ld ($7002),a| jr $|sum: "
    "push hl| ld hl,($7000)| add a,l| rlca| ld l,a| add a,h| ld h,a| ld ($7000),hl| pop hl| ret|inline: pop "
    "hl| ld a,(hl)| inc hl| push hl| jp sum",
    "|v0: defs 1|v1: defs 1|v2: defs 1|v3: defs 1|v4: defs 1|v5: defs 1|turns: defs 1|table: defb 1, 2, 3, "
    "4|pair: defs 3|before: defs 1|last: defs 1",
    Z80_CONDITIONS, Z80_PLAIN, Z80_NESTED};

typedef struct {
    const Phrases *phrases;
    GRand *dice;
    GString *text;
    unsigned routine, labels;
} Writer;

static unsigned below(const Writer *writer, unsigned end)
{
    return (unsigned)g_rand_int_range(writer->dice, 0, (int)end);
}

static const char *any_of(const Writer *writer, const char *const *choices)
{
    return choices[below(writer, g_strv_length((char **)choices))];
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST
static void write_block(Writer *writer, unsigned depth);

static void write_phrase(Writer *writer, const char *phrase, unsigned depth)
{
    static const unsigned BYTES[] = {0, 0, 1, 2, 0x7F, 0x80, 0xFF, 0x35};
    const unsigned labels = writer->labels += 3;
    for (const char *at = phrase; *at != '\0'; at++) {
        const int field = *at == '%' ? *++at : '\0';
        if (field == '\0')
            g_string_append_c(writer->text, *at);
        else if (field == 'B')
            write_block(writer, depth + 1);
        else if (field == 'c')
            g_string_append(writer->text, any_of(writer, writer->phrases->conditions));
        else if (field == 'r')
            g_string_append_printf(writer->text, "routine%u",
                                   writer->routine + 1 + below(writer, ROUTINES - writer->routine));
        else if (field == 'v')
            g_string_append_printf(writer->text, "v%u", below(writer, VARIABLES));
        else if (field == 'b')
            g_string_append_printf(writer->text, "%u", BYTES[below(writer, G_N_ELEMENTS(BYTES))]);
        else
            g_string_append_printf(writer->text, "place%u", labels + (unsigned)(field - '1'));
    }
    g_string_append_c(writer->text, '|');
}

/* An inner one is short enough to branch over. */
static void write_block(Writer *writer, unsigned depth)
{
    for (unsigned count = depth == 0 ? 6 + below(writer, 14) : 1 + below(writer, 2); count > 0; count--) {
        const char *nested =
            depth < DEEPEST && below(writer, 5) == 0 ? any_of(writer, writer->phrases->nested) : NULL;
        const bool fits = nested != NULL && (depth == 0 || strlen(nested) < strlen(" pha| jsr %r| pla") + 2);
        write_phrase(writer, fits ? nested : any_of(writer, writer->phrases->plain), depth);
    }
}
// NOLINTEND(misc-no-recursion)

const char *random_routines(FbProcessor processor, uint32_t seed)
{
    const Phrases *phrases = processor == FB_Z80 ? &Z80_PHRASES : &M6502_PHRASES;
    const char *leave = processor == FB_Z80 ? " ret" : " rts";
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(phrases->opening);
    Writer writer = {phrases, dice, text, 0, 0};
    for (; writer.routine <= ROUTINES; writer.routine++) {
        g_string_append_printf(text, "|routine%u%s|", writer.routine, processor == FB_Z80 ? ":" : "");
        if (writer.routine < ROUTINES)
            write_block(&writer, 0);
        g_string_append(text, writer.routine == ROUTINES || below(&writer, 4) > 0 ? leave : "");
    }
    return format("%s%s", text->str, phrases->closing);
}
