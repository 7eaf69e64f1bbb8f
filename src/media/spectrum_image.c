#include "media/spectrum_image.h"

#include "media/bytes.h"
#include "media/spectrum_autostart.h"
#include "media/spectrum_firmware.h"
#include "media/spectrum_placing.h"
#include "media/spectrum_snapshot.h"

/* All that a program's medium points into. */
typedef struct {
    SpectrumMedium *medium;
    SpectrumTape *tape; /* or NULL */
} Image;

static void image_free(Image *image)
{
    g_free(image->medium);
    g_clear_pointer(&image->tape, spectrum_tape_free);
    g_free(image);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

static Slice slice_of(GBytes *file)
{
    return (Slice){g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
}

bool spectrum_image_claims(const char *path, GBytes *file)
{
    return spectrum_format_of(path, slice_of(file)) != NULL;
}

/* A tape's start on one model. */
typedef struct {
    SpectrumMedium *medium; /* NULL if there is an error */
    Autostart result;
    GError *error;
} Attempt;

static void attempt_clear(Attempt *attempt)
{
    g_free(attempt->medium);
    g_free(attempt->result.warning);
    g_clear_error(&attempt->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

static Attempt start_on(unsigned model, const SpectrumTape *tape, const char *roms)
{
    Attempt attempt = {.medium = g_new0(SpectrumMedium, 1)};
    spectrum_prepare(attempt.medium, model, false);
    attempt.medium->tape = tape->tape;
    if (!spectrum_firmware_read(attempt.medium, roms, &attempt.error) ||
        !spectrum_autostart(attempt.medium, tape, roms == NULL, &attempt.result, &attempt.error))
        g_clear_pointer(&attempt.medium, g_free);
    return attempt;
}

/* Einar Saukas's multicolour engines choose their timing by `ld a,(0x004C) : and 2`. In Sinclair's ROMs that
 * bit tells the 48K from the 128K, but in OpenSE BASIC it says 128K on both. */
static bool mistakes_model(const Attempt *on_48k, const char *roms)
{
    static const uint8_t TEST[] = {0x3A, 0x4C, 0x00, 0xE6, 0x02};
    if (on_48k->medium == NULL || roms != NULL)
        return false;
    const Spectrum *loaded = &on_48k->medium->start;
    return count_bytes(loaded->ram, sizeof loaded->ram, TEST, sizeof TEST) > 0;
}

/* A tape is for the 128K if it says so, makes use of one, starts on nothing less, or will behave as on one.
 */
static SpectrumMedium *start_tape(Program *program, const SpectrumTape *tape, const char *roms,
                                  GError **error)
{
    const unsigned model = program->model != NULL ? (unsigned)(program->model - SPECTRUM.models)
                           : tape->needs_128k     ? SPECTRUM_128
                                                  : SPECTRUM_48;
    g_auto(Attempt) first = start_on(model, tape, roms);
    const bool is_mistaken = model == SPECTRUM_48 && mistakes_model(&first, roms);
    const bool must_move = first.medium == NULL || is_mistaken;
    const bool doubtful =
        program->model == NULL && model == SPECTRUM_48 && (must_move || first.result.used_128k);
    g_auto(Attempt) larger = doubtful ? start_on(SPECTRUM_128, tape, roms) : (Attempt){0};
    Attempt *chosen = larger.result.used_128k || (must_move && larger.medium != NULL) ? &larger : &first;
    if (chosen->error != NULL)
        g_propagate_error(error, g_steal_pointer(&chosen->error));
    program->warning = g_steal_pointer(&chosen->result.warning);
    if (is_mistaken && chosen == &first && program->warning == NULL)
        program->warning = g_strdup("it tells the model by a byte of Sinclair's ROM, and will take this 48K "
                                    "for a 128K; give --roms DIR, or --model 128");
    return g_steal_pointer(&chosen->medium);
}

static uint8_t byte_at(const Spectrum *spectrum, uint16_t address)
{
    const unsigned banks[] = {0, 5, 2, spectrum->paging & PAGING_BANK};
    return spectrum
        ->ram[banks[address / SPECTRUM_BANK_SIZE] * SPECTRUM_BANK_SIZE + address % SPECTRUM_BANK_SIZE];
}

/* All firmware has its interrupt routine in the same place, but little else. */
static bool resumes_in_firmware(const Spectrum *start)
{
    enum { INTERRUPT_ROUTINE = 0x38 };
    const unsigned resumes = start->cpu.pc == INTERRUPT_ROUTINE
                                 ? (unsigned)byte_at(start, (uint16_t)(start->cpu.sp + 1)) << 8
                                 : start->cpu.pc;
    return resumes < SPECTRUM_BANK_SIZE && !(start->plus2a_paging & PLUS2A_ALL_RAM);
}

static bool boot_only(Image *image, const Program *program, const char *roms, GError **error)
{
    const unsigned model = program->model != NULL ? (unsigned)(program->model - SPECTRUM.models)
                           : image->tape != NULL && image->tape->needs_128k ? SPECTRUM_128
                                                                            : SPECTRUM_48;
    if (program->placing.entry == NO_ADDRESS)
        return FAIL(error, FB_UNUSABLE, "plain bytes do not say where they start; give --entry ADDR");
    if ((image->medium = spectrum_boot(model, roms, error)) != NULL && image->tape != NULL)
        image->medium->tape = image->tape->tape;
    return image->medium != NULL;
}

static bool read_file(Image *image, Program *program, GBytes *file, const char *roms, GError **error)
{
    const SpectrumFormat *format = spectrum_format_of(program->path, slice_of(file));
    if (format == NULL)
        return FAIL(error, FB_UNUSABLE,
                    "not a ZX Spectrum tape or snapshot (.tap, .tzx, .sna, .z80 or .szx)");
    program->format_name = format->name;
    program->is_snapshot = !format->is_tape;
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Slice));
    if (!format->is_whole(slice_of(file), blocks, error))
        return false;
    if (format->is_tape) {
        if ((image->tape = spectrum_tape_read(file, blocks, format, error)) == NULL)
            return false;
        return placing_skips_loader(&program->placing)
                   ? boot_only(image, program, roms, error)
                   : (image->medium = start_tape(program, image->tape, roms, error)) != NULL;
    }
    image->medium = g_new0(SpectrumMedium, 1);
    if (!spectrum_snapshot_read(image->medium, slice_of(file), format, program->model, roms, error))
        return false;
    program->is_in_other_firmware =
        roms == NULL && program->placing.entry == NO_ADDRESS && resumes_in_firmware(&image->medium->start);
    if (program->is_in_other_firmware)
        program->warning =
            g_strdup("it was saved inside the firmware; if that was Sinclair's, it may need --roms DIR");
    return true;
}

bool spectrum_image_load(Program *program, GBytes *file, const ProgramOptions *options, GError **error)
{
    g_autoptr(Image) image = g_new0(Image, 1);
    program->format_name = "bytes";
    if (!(program->placing.is_bare ? boot_only(image, program, options->roms, error)
                                   : read_file(image, program, file, options->roms, error)) ||
        !spectrum_place(image->medium, &program->placing, error))
        return false;
    const SpectrumMedium *medium = image->medium;
    program->model = &SPECTRUM.models[medium->model];
    program->medium =
        (FbMedium){medium->rom, (size_t)spectrum_rom_count(medium->model) * SPECTRUM_BANK_SIZE, 0};
    program->image = g_bytes_new_with_free_func(medium->rom, program->medium.size, (GDestroyNotify)image_free,
                                                g_steal_pointer(&image));
    program->banked = medium->model != SPECTRUM_48;
    return true;
}
