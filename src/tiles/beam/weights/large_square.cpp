// Written by bench/fit.
#include "tiles/beam/features.hpp"

namespace fewest::tiles {

// clang-format off
const Weights large_square_weights{
  .features = {
    -0.001,  // steps from home
     0.817,  // steps to the power 1.5, by axis
    -1.258,  // distance as the crow flies
    -0.282,  // is not home
    -0.044,  // is in its row or column
    -0.274,  // is one step away
    -0.447,  // is one diagonal step away
    -0.060,  // home is far from the blank's home
    -0.010,  // that, times its steps
    -0.045,  // is far from the blank's home, times its steps
     0.035,  // home is a corner
     1.145,  // is in a corner
     0.053,  // is two steps away in a line
    -0.223,  // is a knight's move away
    -0.181,  // steps squared
     0.074,  // home is far from the walls
     0.767,  // must go round the centre
     0.877,  // home is a corner, times its steps
     0.615,  // must reach a wall
    -0.023,  // that, times its steps
     0.171,  // that, head on
    -1.023,  // must leave a wall
    -0.057,  // that, times its steps
    -0.024,  // that, head on
    -0.265,  // must run along a wall
    -0.162,  // that, times its steps
    -0.120,  // steps along the line next to a wall
    -0.216,  // must reach the line next to a wall
    -0.290,  // must leave the line next to a wall
    -0.058,  // blank's steps from home
    -0.563,  // walls beside the blank
     0.018,  // neighbour wants away
     0.140,  // the same, and aside
    -0.233,  // neighbour is home
    -0.028,  // neighbour wants aside
     0.154,  // neighbour wants one step in
     0.202,  // the same, and aside
    -0.085,  // neighbour wants to go on through
     0.048,  // the same, and aside
  },
  .traits = {{
    {-3.123,-1.212, 0.361,-0.298,-0.082,-1.758, 1.002,-0.869},  // chance of being in one line
    { 0.445,-0.267, 0.034, 0.191, 0.143, 1.443,-0.155, 0.159},  // share a line, scaled
    { 1.031,-0.237, 0.005, 0.124, 0.015,-0.627, 0.566,-0.055},  // lines shared, scaled
    { 2.049, 0.890, 0.079, 0.087, 0.097, 2.216,-0.288,-2.025},  // both stay in one line
    {-0.065,-0.164, 0.227, 0.390,-0.011, 0.300, 0.229, 0.226},  // must pass each other
    {-1.083, 0.084, 0.396,-1.370,-0.199,-1.018,-0.194, 2.111},  // that, scaled twice
    {-0.544,-0.285, 0.184, 0.183, 0.155,-0.938, 0.404, 0.355},  // go opposite ways, scaled
    {-0.606,-0.123,-0.127,-0.539, 0.037, 1.060,-0.465, 0.014},  // that, times the steps shared
    {-0.187,-0.758,-0.527, 1.054,-2.733, 0.063, 0.210,-0.059},  // start in one line, scaled
    { 0.203,-0.093, 0.198, 0.413,-0.016,-0.383,-0.331,-0.357},  // that line is at a wall
    { 0.093, 0.114,-0.100,-0.052,-0.121, 0.197, 0.032,-0.200},  // end in one line
    {-0.482,-0.558, 0.025,-0.363, 0.101,-0.150, 0.247, 0.806},  // that, scaled
    {-0.252,-0.519,-0.254, 0.118, 0.531,-0.124, 0.111,-0.052},  // that line is at a wall
    { 0.105, 0.339,-0.048, 0.321, 0.213, 0.062,-0.196, 0.628},  // one ends where the other starts, scaled
    { 0.178,-0.039, 0.304,-0.295, 0.162,-0.018,-0.262,-0.242},  // start side by side, scaled
    {-0.404,-0.486,-0.208,-0.257, 0.021,-0.118, 0.424, 0.094},  // end side by side, scaled
    { 0.233, 0.123, 0.206,-0.004,-0.128,-0.183,-0.390,-0.436},  // that, at a wall
    {-0.119, 0.018,-0.374, 0.009, 0.258, 0.012,-0.079,-0.082},  // that, and must pass each other
    { 0.270,-0.253, 0.076, 0.179, 0.142, 0.091, 0.087, 0.096},  // just miss each other, scaled
    {-0.594,-0.665, 0.610, 0.238,-0.592,-0.927,-0.048, 0.083},  // chance of being at one wall
    { 0.090,-0.099,-0.146,-0.007, 0.108, 0.119, 0.102,-0.088},  // middles are very near, scaled
    { 0.297,-0.186, 0.122, 0.007, 0.023, 0.102,-0.486,-0.076},  // middles are near
    {-0.092, 0.020, 0.027, 0.024, 0.001, 0.082, 0.043, 0.054},  // that, times both speeds
    { 0.007, 0.001,-0.137, 0.009, 0.133,-0.096,-0.069,-0.046},  // that, times the speed of approach
    {-0.341, 0.280,-0.097, 0.086, 0.082,-0.028, 0.014, 0.167},  // that, times the steps of both
    {-0.023,-0.098, 0.068,-0.042,-0.016,-0.085, 0.033, 0.013},  // very near, and go the same way
    {-0.051, 0.014,-0.005,-0.012, 0.030, 0.008, 0.017, 0.025},  // start side by side, and go the same way
    { 0.150,-0.022,-0.056, 0.047,-0.183, 0.021,-0.082,-0.108},  // start side by side, and go towards each other
    { 0.049,-0.011, 0.030, 0.034,-0.024,-0.089, 0.084,-0.215},  // share a line, for each that stays
    { 0.035, 0.251,-0.245, 0.083,-0.079,-0.006,-0.192,-0.161},  // start near each other
    { 0.079,-0.161, 0.112, 0.076, 0.108, 0.249, 0.105, 0.049},  // start in one line
  }},
};
// clang-format on

}  // namespace fewest::tiles
