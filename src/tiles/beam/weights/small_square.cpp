// Written by bench/fit.
#include "tiles/beam/features.hpp"

namespace fewest::tiles {

// clang-format off
const Weights small_square_weights{
  .features = {
     0.694,  // steps from home
     0.378,  // steps to the power 1.5, by axis
    -0.760,  // distance as the crow flies
    -0.809,  // is not home
     0.199,  // is in its row or column
     0.021,  // is one step away
    -0.107,  // is one diagonal step away
     0.091,  // home is far from the blank's home
     0.053,  // that, times its steps
    -0.024,  // is far from the blank's home, times its steps
     0.598,  // home is a corner
    -0.296,  // is in a corner
     0.055,  // is two steps away in a line
    -0.038,  // is a knight's move away
    -0.214,  // steps squared
     0.173,  // home is far from the walls
     0.017,  // must go round the centre
     0.261,  // home is a corner, times its steps
     0.146,  // must reach a wall
     0.034,  // that, times its steps
     0.065,  // that, head on
    -0.934,  // must leave a wall
     0.080,  // that, times its steps
    -0.099,  // that, head on
    -0.116,  // must run along a wall
    -0.136,  // that, times its steps
    -0.010,  // steps along the line next to a wall
    -0.295,  // must reach the line next to a wall
     0.192,  // must leave the line next to a wall
    -0.006,  // blank's steps from home
    -0.729,  // walls beside the blank
     0.082,  // neighbour wants away
     0.133,  // the same, and aside
    -0.051,  // neighbour is home
     0.084,  // neighbour wants aside
     0.248,  // neighbour wants one step in
     0.125,  // the same, and aside
     0.094,  // neighbour wants to go on through
     0.058,  // the same, and aside
  },
  .traits = {{
    {-2.145, 1.141, 0.061, 0.237,-0.104,-1.214,-1.030, 0.292},  // chance of being in one line
    { 0.122, 0.006, 0.066, 0.146,-0.056, 1.011, 0.183,-0.007},  // share a line, scaled
    { 0.829, 0.295, 0.099, 0.042,-0.023,-0.472,-0.335,-0.176},  // lines shared, scaled
    { 1.289,-0.281,-0.566,-0.265,-0.312, 1.755,-0.068, 1.085},  // both stay in one line
    {-0.091, 0.345,-0.205, 0.120, 0.042, 0.247,-0.222,-0.231},  // must pass each other
    {-0.675, 0.160,-0.080,-1.035, 0.101,-0.776, 0.235,-1.486},  // that, scaled twice
    {-0.285, 0.027, 0.051, 0.250,-0.156,-0.693, 0.017,-0.175},  // go opposite ways, scaled
    {-0.509,-0.188, 0.489,-0.249,-0.130, 0.953, 0.326,-0.164},  // that, times the steps shared
    {-0.338,-0.066,-0.026, 0.680, 2.175,-0.323,-0.087, 0.148},  // start in one line, scaled
    { 0.216, 0.232,-0.086, 0.361, 0.138,-0.382,-0.296, 0.508},  // that line is at a wall
    { 0.015,-0.130, 0.008,-0.096, 0.143, 0.192,-0.047, 0.057},  // end in one line
    {-0.418, 0.439, 0.008,-0.482,-0.038,-0.096,-0.081,-0.794},  // that, scaled
    {-0.216, 0.026,-0.047,-0.001,-0.179,-0.103, 0.007,-0.008},  // that line is at a wall
    {-0.033,-0.229,-0.213, 0.094,-0.135,-0.056, 0.204,-0.267},  // one ends where the other starts, scaled
    { 0.100, 0.192,-0.024,-0.161,-0.077,-0.104,-0.204, 0.292},  // start side by side, scaled
    {-0.303, 0.195, 0.610,-0.087,-0.004,-0.063,-0.144,-0.220},  // end side by side, scaled
    { 0.187,-0.232,-0.140, 0.102,-0.029, 0.075, 0.389, 0.216},  // that, at a wall
    {-0.164,-0.009, 0.086,-0.043,-0.085,-0.061,-0.140, 0.144},  // that, and must pass each other
    { 0.109, 0.080, 0.011, 0.206,-0.093,-0.024, 0.031,-0.020},  // just miss each other, scaled
    {-0.525, 0.686,-0.477, 0.112, 0.417,-0.760, 0.276, 0.004},  // chance of being at one wall
    {-0.019, 0.150,-0.154,-0.095,-0.058, 0.144,-0.157, 0.063},  // middles are very near, scaled
    { 0.345, 0.233, 0.147, 0.227, 0.045, 0.113, 0.214, 0.114},  // middles are near
    {-0.039, 0.021, 0.004,-0.039,-0.002, 0.123,-0.074,-0.046},  // that, times both speeds
    {-0.027,-0.103, 0.005, 0.021,-0.100,-0.030, 0.052, 0.004},  // that, times the speed of approach
    {-0.411,-0.455,-0.238, 0.054,-0.110,-0.106, 0.119,-0.080},  // that, times the steps of both
    {-0.094,-0.052, 0.053, 0.028,-0.028,-0.037, 0.080,-0.088},  // very near, and go the same way
    {-0.011, 0.008,-0.010,-0.019,-0.023, 0.005,-0.023, 0.011},  // start side by side, and go the same way
    { 0.169,-0.046, 0.031, 0.125, 0.175, 0.040, 0.126, 0.091},  // start side by side, and go towards each other
    { 0.060,-0.074, 0.061, 0.086,-0.028,-0.031, 0.001, 0.111},  // share a line, for each that stays
    {-0.001,-0.132,-0.011,-0.043,-0.028,-0.115,-0.081, 0.199},  // start near each other
    { 0.115, 0.240,-0.014,-0.073,-0.180, 0.265,-0.103,-0.062},  // start in one line
  }},
};
// clang-format on

}  // namespace fewest::tiles
