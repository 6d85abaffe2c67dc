// Written by bench/fit.
#include "tiles/beam/features.hpp"

namespace fewest::tiles {

// clang-format off
const Weights tiny_square_weights{
  .features = {
     0.683,  // steps from home
     0.523,  // steps to the power 1.5, by axis
    -0.846,  // distance as the crow flies
    -0.988,  // is not home
     0.082,  // is in its row or column
     0.210,  // is one step away
     0.002,  // is one diagonal step away
    -0.140,  // home is far from the blank's home
     0.056,  // that, times its steps
    -0.004,  // is far from the blank's home, times its steps
     0.688,  // home is a corner
    -0.322,  // is in a corner
     0.123,  // is two steps away in a line
     0.021,  // is a knight's move away
    -0.170,  // steps squared
     0.412,  // home is far from the walls
     0.024,  // must go round the centre
     0.217,  // home is a corner, times its steps
    -0.075,  // must reach a wall
     0.036,  // that, times its steps
     0.056,  // that, head on
    -0.682,  // must leave a wall
     0.000,  // that, times its steps
    -0.139,  // that, head on
    -0.079,  // must run along a wall
    -0.141,  // that, times its steps
     0.033,  // steps along the line next to a wall
    -0.272,  // must reach the line next to a wall
     0.121,  // must leave the line next to a wall
     0.043,  // blank's steps from home
    -0.770,  // walls beside the blank
     0.010,  // neighbour wants away
     0.143,  // the same, and aside
    -0.108,  // neighbour is home
     0.141,  // neighbour wants aside
     0.204,  // neighbour wants one step in
     0.218,  // the same, and aside
     0.158,  // neighbour wants to go on through
     0.146,  // the same, and aside
  },
  .traits = {{
    {-2.312, 1.257, 0.050, 0.283,-0.147,-1.383,-1.217, 0.301},  // chance of being in one line
    { 0.122,-0.017, 0.070, 0.127, 0.015, 1.044, 0.114,-0.067},  // share a line, scaled
    { 0.877, 0.368, 0.170, 0.036,-0.003,-0.506,-0.378,-0.241},  // lines shared, scaled
    { 1.417,-0.388,-0.638,-0.264,-0.375, 1.855,-0.064, 1.152},  // both stay in one line
    {-0.066, 0.329,-0.143, 0.070, 0.074, 0.245,-0.232,-0.177},  // must pass each other
    {-0.745, 0.132,-0.059,-1.034, 0.136,-0.852, 0.270,-1.652},  // that, scaled twice
    {-0.379, 0.103, 0.097, 0.261,-0.194,-0.680,-0.058,-0.190},  // go opposite ways, scaled
    {-0.560,-0.234, 0.570,-0.274,-0.154, 0.997, 0.396,-0.253},  // that, times the steps shared
    {-0.349,-0.110,-0.041, 0.719, 2.425,-0.426,-0.098, 0.178},  // start in one line, scaled
    { 0.123, 0.132,-0.061, 0.370, 0.268,-0.445,-0.376, 0.739},  // that line is at a wall
    { 0.071,-0.151, 0.073,-0.122, 0.162, 0.161,-0.030, 0.056},  // end in one line
    {-0.474, 0.488,-0.060,-0.515,-0.029,-0.168,-0.086,-0.833},  // that, scaled
    {-0.311,-0.039,-0.193, 0.037,-0.203,-0.072, 0.087, 0.012},  // that line is at a wall
    {-0.028,-0.251,-0.176, 0.011,-0.125,-0.034, 0.210,-0.238},  // one ends where the other starts, scaled
    { 0.091, 0.274,-0.025,-0.209,-0.072,-0.148,-0.336, 0.320},  // start side by side, scaled
    {-0.187, 0.150, 0.527,-0.140, 0.029,-0.085,-0.148,-0.216},  // end side by side, scaled
    { 0.216,-0.238,-0.197, 0.127,-0.024, 0.124, 0.423, 0.268},  // that, at a wall
    {-0.226, 0.028, 0.081,-0.042,-0.112,-0.113,-0.156, 0.079},  // that, and must pass each other
    { 0.096, 0.086,-0.004, 0.184,-0.045,-0.016,-0.016,-0.022},  // just miss each other, scaled
    {-0.580, 0.782,-0.495, 0.079, 0.368,-0.852, 0.341,-0.134},  // chance of being at one wall
    { 0.025, 0.290,-0.207,-0.092, 0.032, 0.192,-0.251, 0.092},  // middles are very near, scaled
    { 0.506, 0.317, 0.171, 0.354,-0.033, 0.179, 0.299, 0.213},  // middles are near
    { 0.040, 0.044,-0.010,-0.012,-0.054, 0.166,-0.045,-0.025},  // that, times both speeds
    {-0.052,-0.132,-0.051, 0.005,-0.103,-0.040, 0.015, 0.025},  // that, times the speed of approach
    {-0.580,-0.664,-0.377, 0.049,-0.136,-0.165, 0.197,-0.112},  // that, times the steps of both
    {-0.165,-0.048, 0.088,-0.018,-0.005,-0.040, 0.037,-0.126},  // very near, and go the same way
    { 0.013, 0.011,-0.026,-0.016,-0.035, 0.007,-0.014, 0.030},  // start side by side, and go the same way
    { 0.192,-0.110,-0.026, 0.176, 0.234, 0.073, 0.210, 0.126},  // start side by side, and go towards each other
    { 0.042,-0.075, 0.073, 0.098,-0.061,-0.006, 0.003, 0.111},  // share a line, for each that stays
    {-0.011,-0.120,-0.032,-0.027,-0.052,-0.157,-0.118, 0.233},  // start near each other
    { 0.109, 0.238,-0.023,-0.211,-0.311, 0.259,-0.097,-0.076},  // start in one line
  }},
};
// clang-format on

}  // namespace fewest::tiles
