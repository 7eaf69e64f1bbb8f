/* unstable-frame and off-spec-frame; and which frames are start-up or a change of screen, whose timing
 * findings do not count. */
#ifndef CHECK_FRAMES_H
#define CHECK_FRAMES_H

#include "check/detector.h"

typedef struct FrameJudge FrameJudge;

FrameJudge *frame_judge_new(const Runner *runner);
/* Call it after the detectors have seen the frame. */
void frame_judge_watch(FrameJudge *judge, Watch *watch);
/* Gives the figures of the frames that counted, and frees the judge. */
void frame_judge_finish(FrameJudge *judge, Watch *watch, Spread *lines, Spread *spare);

#endif
