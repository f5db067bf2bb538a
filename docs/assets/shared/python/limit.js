// How long one check may take, on a lesson's page and in marking.

/** A test holds this to `SECONDS` in perceptron_course/checker/judging.py, which explains it. */
export const SECONDS_TO_CHECK = 30;
export const TOO_SLOW = `The code was still running after ${SECONDS_TO_CHECK} seconds.`;
