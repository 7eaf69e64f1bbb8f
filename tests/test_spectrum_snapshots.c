#include "media/spectrum_format.h"
#include "support/random_z80.h"

static void free_snap(void *snap)
{
    libspectrum_snap_free(snap);
}

/* A random program, with every register in use. */
static libspectrum_snap *new_snap(const FbModel *model)
{
    write_random_z80_program("random.z80", model, 1);
    GBytes *file = read_data("random.z80");
    libspectrum_snap *snap = keep(libspectrum_snap_alloc(), free_snap);
    assert_int_equal(libspectrum_snap_read(snap, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                           LIBSPECTRUM_ID_SNAPSHOT_Z80, NULL),
                     0);
    void (*const pairs[])(libspectrum_snap *, libspectrum_word) = {
        libspectrum_snap_set_bc_, libspectrum_snap_set_de_, libspectrum_snap_set_hl_, libspectrum_snap_set_ix,
        libspectrum_snap_set_iy};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        pairs[i](snap, (libspectrum_word)(0x1357 * (i + 1)));
    libspectrum_snap_set_a_(snap, 0x5A);
    libspectrum_snap_set_f_(snap, 0xC3);
    libspectrum_snap_set_r(snap, 0xF0);
    libspectrum_snap_set_out_ula(snap, 5);
    libspectrum_snap_set_tstates(snap, 30001);
    return snap;
}

static const char *saved(const char *path, libspectrum_snap *snap)
{
    const libspectrum_id_t id = g_str_has_suffix(path, ".sna")   ? LIBSPECTRUM_ID_SNAPSHOT_SNA
                                : g_str_has_suffix(path, ".szx") ? LIBSPECTRUM_ID_SNAPSHOT_SZX
                                                                 : LIBSPECTRUM_ID_SNAPSHOT_Z80;
    libspectrum_byte *bytes = NULL;
    size_t size = 0;
    int lost = 0;
    assert_int_equal(libspectrum_snap_write(&bytes, &size, &lost, snap, id, NULL, 0), 0);
    write_data(path, keep(bytes, libspectrum_free), size);
    return path;
}

static const char *cut(const char *path, size_t size)
{
    const char *copy = format("cut-%s", path);
    write_data(copy, g_bytes_get_data(read_data(path), NULL), size);
    return copy;
}

TEST(every_format_goes_on_as_in_fuse)
{
    assert_plays_as_in_fuse(saved("48.sna", new_snap(ZX_48)), ZX_48, 0, 5);
    for (const FbModel *model = ZX_48; model <= ZX_PLUS2A; model++) {
        libspectrum_snap *snap = new_snap(model);
        assert_plays_as_in_fuse(saved("packed.z80", snap), model, 0, 5);
        libspectrum_snap_set_late_timings(snap, model != ZX_PLUS2A);
        assert_plays_as_in_fuse(saved("late.szx", snap), model, 0, 5);
    }
}

/* The border counts its interrupts. The second is saved while one is on offer. */
TEST(a_halted_snapshot_wakes_as_in_fuse)
{
    libspectrum_snap *snap = new_snap(ZX_48);
    memcpy(libspectrum_snap_pages(snap, 2), (uint8_t[]){0x76, 0x3C, 0xD3, 0xFE, 0xFB, 0x18, 0xF9}, 7);
    libspectrum_snap_set_halted(snap, true);
    libspectrum_snap_set_iff1(snap, true);
    libspectrum_snap_set_iy(snap, 0x5C3A);
    assert_plays_as_in_fuse(saved("halted.szx", snap), ZX_48, 0, 4);
    libspectrum_snap_set_tstates(snap, 3);
    assert_plays_as_in_fuse(saved("early.szx", snap), ZX_48, 0, 4);
}

TEST(a_snapshot_is_known_by_its_content_and_gives_its_model)
{
    static const char *const FORMATS[] = {"sna", "z80", "szx"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(FORMATS); i++) {
        const FbModel *model = &SPECTRUM.models[i % 2];
        assert_int_equal(rename(saved(format("game.%s", FORMATS[i / 2]), new_snap(model)), "GAME.TAP"), 0);
        json_t *report = flyback_json("run GAME.TAP --frames 1", 0);
        assert_string_equal(text_at(report, "model"), model->name);
        assert_int_equal(g_ascii_strcasecmp(text_at(report, "format"), FORMATS[i / 2]), 0);
    }
    assert_refused("run GAME.TAP --machine atari2600", 2, "is for the ZX Spectrum");
    assert_refused("run GAME.TAP --cartridge F8", 2, "--cartridge is for the Atari 2600");
    assert_refused("run GAME.TAP --model pal", 2, "use 48, 128 or plus2a");

    assemble_text(" include \"frame.inc\"\n org $F000\nRoll jmp Roll\n VECTORS $F000\n");
    assert_int_equal(rename("game.bin", "cartridge.tap"), 0);
    assert_string_equal(text_at(flyback_json("run cartridge.tap --frames 1", 0), "machine"), "atari2600");
    assert_refused("run cartridge.tap --machine spectrum", 2, "not a ZX Spectrum tape or snapshot");
}

TEST(the_first_version_of_z80_loads_packed_or_not)
{
    enum { HEADER = 30, MEMORY = 3 * SPECTRUM_BANK_SIZE };
    uint8_t *file = keep(g_malloc0(HEADER + MEMORY), g_free);
    file[7] = 0x80;
    file[12] = 3 << 1; /* the border */
    write_data("plain", file, HEADER + MEMORY);
    assert_int_equal(flyback_frame("plain", ZX_48, 0).pixels[0], 3);
    file[12] |= 0x20;
    size_t size = HEADER;
    for (unsigned run = 0; run < MEMORY / 128; run++, size += 4)
        memcpy(file + size, (uint8_t[]){0xED, 0xED, 128, 0x76}, 4);
    memcpy(file + size, (uint8_t[]){0x00, 0xED, 0xED, 0x00}, 4);
    write_data("packed.z80", file, size + 4);
    assert_int_equal(flyback_frame("packed.z80", ZX_48, 0).pixels[0], 3);
    assert_refused(format("run %s", cut("packed.z80", size)), 2, "the block of memory is cut off");
}

TEST(a_48k_snapshot_runs_on_larger_models_with_basic_locked_in)
{
    write_text("game.asm", " org 0x8000\n ld bc,0x7ffd\n out (c),c\n ld a,(0)\n out (0xfe),a\n halt\n");
    assemble_snapshot("game.asm", ZX_48, "");
    for (const FbModel *model = ZX_48; model <= ZX_PLUS2A; model++) {
        const Frame frame = flyback_frame("game.z80", model, 0);
        assert_int_equal(frame.pixels[0], 0xF3 & 7);
    }
    assemble_snapshot("game.asm", ZX_128, "");
    assert_refused("run game.z80 --model 48", 2, "Spectrum 128K");
}

TEST(one_saved_inside_the_firmware_gets_a_warning)
{
    libspectrum_snap *snap = new_snap(ZX_48);
    assert_string_equal(flyback(format("run %s --frames 1", saved("ram.z80", snap))).err, "");
    libspectrum_snap_set_pc(snap, 0x1F3D);
    assert_contains(flyback(format("run %s --frames 1", saved("rom.z80", snap))).err, "may need --roms");
    libspectrum_snap_set_pc(snap, 0x38);
    libspectrum_snap_set_sp(snap, 0x9000);
    libspectrum_snap_pages(snap, 2)[0x1001] = 0x80;
    assert_string_equal(flyback(format("run %s --frames 1", saved("to-ram.z80", snap))).err, "");
    libspectrum_snap_pages(snap, 2)[0x1001] = 0x1F;
    assert_contains(flyback(format("run %s --frames 1", saved("to-rom.z80", snap))).err, "may need --roms");
}

/* The code jumps to empty memory. The firmware has a RET at 0x0052, which leads to the same code. */
TEST(a_crash_on_resuming_in_other_firmware_is_not_the_programs_fault)
{
    libspectrum_snap *snap = new_snap(ZX_48);
    memset(libspectrum_snap_pages(snap, 0), 0, 0x4000);
    memcpy(libspectrum_snap_pages(snap, 2), "\xF3\xC3\x00\xD0", 4);
    libspectrum_snap_set_pc(snap, 0x8000);
    libspectrum_snap_set_iff1(snap, 0);
    assert_contains(flyback(format("check %s", saved("own.z80", snap))).out, "[wild-jump]");
    libspectrum_snap_set_pc(snap, 0x0052);
    libspectrum_snap_set_sp(snap, 0x9000);
    memcpy(libspectrum_snap_pages(snap, 2) + 0x1000, "\x00\x80", 2);
    assert_refused(format("check %s", saved("rom.z80", snap)), 2, "it crashes as it resumes");
}

TEST(hardware_that_is_not_emulated_is_refused_by_name)
{
    static const struct {
        libspectrum_machine machine;
        const char *name;
    } MACHINES[] = {{LIBSPECTRUM_MACHINE_PENT, "Pentagon"},
                    {LIBSPECTRUM_MACHINE_PLUS3, "+3"},
                    {LIBSPECTRUM_MACHINE_TC2048, "Timex"}};
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++) {
        libspectrum_snap *snap = new_snap(ZX_128);
        libspectrum_snap_set_machine(snap, MACHINES[i].machine);
        assert_refused(format("run %s", saved(format("%zu.z80", i), snap)), 2, MACHINES[i].name);
    }
    assert_string_equal(text_at(flyback_json("run 1.z80 --model plus2a --frames 1", 0), "model"), "plus2a");
    libspectrum_snap *snap = new_snap(ZX_48);
    libspectrum_snap_set_interface1_active(snap, true);
    libspectrum_snap_set_interface1_drive_count(snap, 1);
    flyback_json(format("run %s --frames 1", saved("attached.z80", snap)), 0);
    libspectrum_snap_set_interface1_paged(snap, true);
    assert_refused(format("run %s", saved("paged.z80", snap)), 2, "Interface 1");
    assert_refused(format("run %s", saved("paged.szx", snap)), 2, "Interface 1");
    write_data("game.dsk", "EXTENDED CPC DSK File\r\n\0", 24);
    assert_refused("run game.dsk", 2, "+3");
}

TEST(a_damaged_snapshot_is_refused_by_its_block)
{
    libspectrum_snap *snap = new_snap(ZX_48);
    assert_refused(format("run %s", cut("random.z80", 40)), 2, "the header is cut off");
    assert_refused(format("run %s", cut("random.z80", 20480)), 2, "block 2 is cut off");
    assert_refused(format("run %s", cut("random.z80", 86 + 2 * 16387)), 2, "RAM bank 5 is missing");
    assert_refused(format("run %s", cut(saved("game.sna", snap), 32768)), 2, "the 48K of memory is cut off");
    assert_refused(format("run %s", cut(saved("game.szx", snap), 1000)), 2, "is cut off");
    assert_refused(format("run %s", cut(saved("big.sna", new_snap(ZX_128)), 99999)), 2,
                   "after the first 48K");
}

/* The sanitizers judge too. */
TEST(a_bank_that_comes_twice_is_refused)
{
    GBytes *whole = read_data(saved("game.szx", new_snap(ZX_48)));
    const uint8_t block[8 + 3 + 0x4000] = {'R', 'A', 'M', 'P', 0x03, 0x40, [10] = 5};
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(g_bytes_ref(whole));
    g_byte_array_append(file, block, sizeof block);
    write_data("game.szx", file->data, file->len);
    assert_refused("run game.szx", 2, "(RAMP) is damaged: it is the second for bank 5");
}

TEST(files_damaged_at_random_load_or_are_refused)
{
    assemble_tape(PROJECT_FOLDER "/tests/spectrum/turbo.asm", "");
    run_pasmo("--tzxbas '" PROJECT_FOLDER "/tests/spectrum/moving.asm' game.tzx");
    const char *paths[] = {saved("game.z80", new_snap(ZX_128)), saved("game.szx", new_snap(ZX_48)),
                           "game.tzx", "game.tap"};
    unsigned refused = 0;
    for (uint32_t seed = 0; seed < test_seeds(120); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        const char *path = paths[seed % 16 < 2 ? 2 + seed % 2 : seed % 2];
        size_t size = g_bytes_get_size(read_data(path));
        g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(read_data(path), NULL), size);
        for (unsigned changes = 1 + seed % 3; changes > 0; changes--)
            bytes[g_rand_int(dice) % (g_rand_boolean(dice) ? size : MIN(size, 120))] =
                (uint8_t)g_rand_int(dice);
        write_data(format("x%s", path), bytes, seed % 5 == 0 ? g_rand_int(dice) % size : size);
        g_autoptr(GError) error = NULL;
        g_autoptr(Program) program =
            program_load(format("x%s", path), &(ProgramOptions){.machine = "spectrum"}, &error);
        assert_true(program != NULL ? error == NULL : error->code == FB_UNUSABLE);
        refused += program == NULL;
        if (program != NULL)
            runner_step(keep(program_start(program, false), (GDestroyNotify)runner_free));
    }
    assert_true(refused > 20);
}

int test_spectrum_snapshots(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_format_goes_on_as_in_fuse),
        CASE(a_halted_snapshot_wakes_as_in_fuse),
        CASE(a_snapshot_is_known_by_its_content_and_gives_its_model),
        CASE(the_first_version_of_z80_loads_packed_or_not),
        CASE(a_48k_snapshot_runs_on_larger_models_with_basic_locked_in),
        CASE(one_saved_inside_the_firmware_gets_a_warning),
        CASE(a_crash_on_resuming_in_other_firmware_is_not_the_programs_fault),
        CASE(hardware_that_is_not_emulated_is_refused_by_name),
        CASE(a_damaged_snapshot_is_refused_by_its_block),
        CASE(a_bank_that_comes_twice_is_refused),
        CASE(files_damaged_at_random_load_or_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
