/* The BBC Micro's part in `check`. */
#ifndef CHECK_BBC_H
#define CHECK_BBC_H

#include "check/detector.h"
#include "chips/via.h"
#include "machines/bbc.h"

extern const MachineChecks BBC_CHECKS;
extern const struct CrashRules BBC_CRASHES;
extern const struct EdgeRules BBC_EDGES;
extern const Detector START_ADDRESS_DETECTOR, FRAME_LENGTH_DETECTOR;
extern const struct RegisterRules BBC_REGISTERS;

extern const Detector VIA_STORM_DETECTOR;

static inline bool is_via(uint32_t cell)
{
    return cell >= BBC_SYSTEM_VIA && cell < BBC_FDC;
}

static inline bool is_via_timer(uint32_t cell)
{
    return is_via(cell) && cell % VIA_REGISTERS >= VIA_T1_LOW && cell % VIA_REGISTERS <= VIA_T2_HIGH;
}

#endif
