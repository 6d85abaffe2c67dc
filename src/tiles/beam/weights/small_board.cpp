// Written by bench/fit.
#include "tiles/beam/features.hpp"

namespace fewest::tiles {

// clang-format off
const Weights small_board_weights{
  .features = {
     0.888,  // steps from home
     0.397,  // steps to the power 1.5, by axis
    -1.162,  // distance as the crow flies
    -0.434,  // is not home
     0.110,  // is in its row or column
     0.039,  // is one step away
    -0.164,  // is one diagonal step away
    -0.067,  // home is far from the blank's home
     0.296,  // that, times its steps
    -0.056,  // is far from the blank's home, times its steps
     0.758,  // home is a corner
    -0.131,  // is in a corner
     0.000,  // is two steps away in a line
     0.000,  // is a knight's move away
     0.000,  // steps squared
     0.000,  // home is far from the walls
     0.000,  // must go round the centre
     0.000,  // home is a corner, times its steps
     0.519,  // must reach a wall
    -0.029,  // that, times its steps
     0.032,  // that, head on
    -0.640,  // must leave a wall
     0.031,  // that, times its steps
    -0.331,  // that, head on
    -0.098,  // must run along a wall
     0.045,  // that, times its steps
     0.041,  // steps along the line next to a wall
    -0.079,  // must reach the line next to a wall
     0.059,  // must leave the line next to a wall
    -0.031,  // blank's steps from home
    -0.581,  // walls beside the blank
     0.322,  // neighbour wants away
     0.367,  // the same, and aside
     0.010,  // neighbour is home
     0.166,  // neighbour wants aside
     0.058,  // neighbour wants one step in
    -0.061,  // the same, and aside
    -0.208,  // neighbour wants to go on through
    -0.297,  // the same, and aside
  },
  .traits = {{
    {-1.160, 0.920,-0.260,-1.150,-0.480, 0.530, 0.440, 0.600},  // chance of being in one line
    {-0.330, 0.030,-0.340,-0.090,-0.140,-0.870,-0.720, 0.090},  // share a line, scaled
    { 0.350,-0.600,-0.120, 0.710,-0.070, 0.850, 0.330,-0.020},  // lines shared, scaled
    { 0.410,-0.570, 0.300, 0.110, 0.360,-0.750,-0.470, 1.330},  // both stay in one line
    {-0.190,-0.260,-0.330,-0.570,-0.390, 0.050,-0.700,-0.200},  // must pass each other
    {-0.290, 0.190, 0.680,-0.290, 0.300, 0.450,-0.140,-1.110},  // that, scaled twice
    {-0.010, 0.170,-0.440, 0.000, 0.100, 0.360, 0.440,-0.580},  // go opposite ways, scaled
    {-0.530, 0.550, 0.300,-0.320,-0.160,-0.780,-0.750, 0.160},  // that, times the steps shared
    { 1.400, 1.170,-0.130,-0.480,-0.970, 0.200, 0.000, 0.220},  // start in one line, scaled
    { 0.050,-0.420, 0.190, 0.260,-0.380, 0.020, 0.400,-0.070},  // that line is at a wall
    { 0.020, 0.070, 0.080, 0.090,-0.060,-0.110,-0.060, 0.160},  // end in one line
    {-0.340,-0.090, 0.310,-0.190,-0.480,-0.010,-0.360,-0.530},  // that, scaled
    {-0.230, 0.030,-0.030, 0.190,-0.380, 0.060, 0.040,-0.030},  // that line is at a wall
    { 0.010,-0.000,-0.320,-0.190, 0.190, 0.100,-0.200,-0.650},  // one ends where the other starts, scaled
    {-0.260,-0.250, 0.230, 0.000, 0.120,-0.190, 0.100, 0.190},  // start side by side, scaled
    {-0.610, 0.470, 0.120, 0.440,-0.600,-0.040,-0.050, 0.030},  // end side by side, scaled
    { 0.120,-0.120,-0.030,-0.080, 0.100,-0.050, 0.070,-0.020},  // that, at a wall
    {-0.050, 0.140, 0.180, 0.080, 0.040,-0.060, 0.150, 0.160},  // that, and must pass each other
    {-0.070,-0.160,-0.210, 0.210,-0.110,-0.120, 0.110,-0.120},  // just miss each other, scaled
    { 0.150, 0.040, 0.230,-0.620,-0.410,-0.080, 0.410,-0.250},  // chance of being at one wall
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // middles are very near, scaled
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // middles are near
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // that, times both speeds
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // that, times the speed of approach
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // that, times the steps of both
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // very near, and go the same way
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // start side by side, and go the same way
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // start side by side, and go towards each other
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // share a line, for each that stays
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // start near each other
    { 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000, 0.000},  // start in one line
  }},
};
// clang-format on

}  // namespace fewest::tiles
