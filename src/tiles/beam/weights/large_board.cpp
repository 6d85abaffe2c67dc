// Written by bench/fit.
#include "tiles/beam/features.hpp"

namespace fewest::tiles {

// clang-format off
const Weights large_board_weights{
  .features = {
     1.069,  // steps from home
     0.311,  // steps to the power 1.5, by axis
    -1.216,  // distance as the crow flies
    -0.558,  // is not home
     0.383,  // is in its row or column
    -0.103,  // is one step away
    -0.195,  // is one diagonal step away
    -0.122,  // home is far from the blank's home
     0.357,  // that, times its steps
    -0.082,  // is far from the blank's home, times its steps
     1.210,  // home is a corner
     0.513,  // is in a corner
     0.000,  // is two steps away in a line
     0.000,  // is a knight's move away
     0.000,  // steps squared
     0.000,  // home is far from the walls
     0.000,  // must go round the centre
     0.000,  // home is a corner, times its steps
     0.059,  // must reach a wall
     0.106,  // that, times its steps
    -0.038,  // that, head on
    -0.413,  // must leave a wall
     0.061,  // that, times its steps
    -0.334,  // that, head on
    -0.396,  // must run along a wall
     0.108,  // that, times its steps
     0.044,  // steps along the line next to a wall
    -0.087,  // must reach the line next to a wall
     0.081,  // must leave the line next to a wall
    -0.050,  // blank's steps from home
    -0.219,  // walls beside the blank
     0.105,  // neighbour wants away
     0.399,  // the same, and aside
    -0.119,  // neighbour is home
     0.078,  // neighbour wants aside
    -0.179,  // neighbour wants one step in
     0.036,  // the same, and aside
    -0.333,  // neighbour wants to go on through
    -0.389,  // the same, and aside
  },
  .traits = {{
    {-1.330, 1.180,-0.210,-1.210,-0.140, 0.400, 0.490, 0.860},  // chance of being in one line
    {-0.300, 0.160,-0.550, 0.080,-0.120,-0.830,-0.810, 0.010},  // share a line, scaled
    { 0.290,-0.770, 0.080, 0.560,-0.130, 0.800, 0.390,-0.070},  // lines shared, scaled
    { 0.370,-0.610, 0.350, 0.300, 0.490,-0.580,-0.380, 1.470},  // both stay in one line
    {-0.230,-0.060,-0.570,-0.550,-0.280, 0.030,-0.630,-0.370},  // must pass each other
    {-0.290, 0.430, 0.710,-0.250, 0.250, 0.370, 0.100,-1.320},  // that, scaled twice
    { 0.000, 0.120,-0.340, 0.020, 0.060, 0.250, 0.470,-0.600},  // go opposite ways, scaled
    {-0.420, 0.650, 0.070,-0.190,-0.120,-0.690,-0.730, 0.110},  // that, times the steps shared
    { 1.630, 1.210,-0.170,-0.520,-1.120,-0.000,-0.150, 0.060},  // start in one line, scaled
    {-0.190,-0.530,-0.150, 0.060,-0.370, 0.040, 0.160,-0.010},  // that line is at a wall
    { 0.110,-0.060,-0.030, 0.120, 0.110,-0.290,-0.030, 0.100},  // end in one line
    {-0.450, 0.250, 0.260,-0.370,-0.620, 0.210,-0.470,-0.490},  // that, scaled
    {-0.120,-0.090,-0.180, 0.090,-0.320, 0.030,-0.020, 0.010},  // that line is at a wall
    { 0.150,-0.060,-0.420, 0.000, 0.070, 0.120,-0.120,-0.720},  // one ends where the other starts, scaled
    {-0.290,-0.350, 0.290,-0.120, 0.120,-0.160, 0.110, 0.330},  // start side by side, scaled
    {-0.720, 0.520, 0.150, 0.490,-0.680,-0.040,-0.100, 0.020},  // end side by side, scaled
    { 0.090,-0.090,-0.090,-0.080, 0.120,-0.130, 0.020,-0.110},  // that, at a wall
    {-0.020, 0.130, 0.310, 0.020, 0.040, 0.050, 0.150, 0.260},  // that, and must pass each other
    {-0.090,-0.180,-0.240, 0.230,-0.140,-0.180, 0.100,-0.180},  // just miss each other, scaled
    { 0.170,-0.240, 0.120,-0.820,-0.610, 0.020, 0.630,-0.230},  // chance of being at one wall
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
