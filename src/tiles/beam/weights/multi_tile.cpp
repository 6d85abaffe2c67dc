// Written by bench/fit.
#include "tiles/beam/features.hpp"

namespace fewest::tiles {

// clang-format off
const Weights multi_tile_weights{
  .features = {
     0.771,  // steps from home
     0.290,  // steps to the power 1.5, by axis
    -1.007,  // distance as the crow flies
    -0.391,  // is not home
     0.186,  // is in its row or column
    -0.025,  // is one step away
    -0.138,  // is one diagonal step away
     0.005,  // home is far from the blank's home
     0.226,  // that, times its steps
    -0.032,  // is far from the blank's home, times its steps
     0.395,  // home is a corner
     0.032,  // is in a corner
     0.000,  // is two steps away in a line
     0.000,  // is a knight's move away
     0.000,  // steps squared
     0.000,  // home is far from the walls
     0.000,  // must go round the centre
     0.000,  // home is a corner, times its steps
     0.188,  // must reach a wall
     0.002,  // that, times its steps
     0.010,  // that, head on
    -0.227,  // must leave a wall
     0.062,  // that, times its steps
    -0.247,  // that, head on
    -0.104,  // must run along a wall
     0.090,  // that, times its steps
     0.042,  // steps along the line next to a wall
    -0.026,  // must reach the line next to a wall
     0.030,  // must leave the line next to a wall
    -0.028,  // blank's steps from home
    -0.174,  // walls beside the blank
     0.170,  // neighbour wants away
     0.201,  // the same, and aside
    -0.110,  // neighbour is home
     0.040,  // neighbour wants aside
     0.012,  // neighbour wants one step in
    -0.088,  // the same, and aside
    -0.224,  // neighbour wants to go on through
    -0.330,  // the same, and aside
  },
  .traits = {{
    {-1.130, 0.770,-0.010,-0.940,-0.380, 0.410, 0.480, 0.550},  // chance of being in one line
    {-0.270, 0.100,-0.340,-0.090,-0.220,-0.780,-0.660, 0.080},  // share a line, scaled
    { 0.270,-0.570,-0.070, 0.550,-0.000, 0.690, 0.290,-0.060},  // lines shared, scaled
    { 0.310,-0.500, 0.300, 0.120, 0.390,-0.590,-0.360, 1.180},  // both stay in one line
    {-0.170,-0.200,-0.330,-0.490,-0.310, 0.050,-0.580,-0.170},  // must pass each other
    {-0.220, 0.210, 0.680,-0.190, 0.320, 0.310,-0.090,-0.920},  // that, scaled twice
    {-0.030, 0.110,-0.380,-0.030, 0.050, 0.260, 0.320,-0.520},  // go opposite ways, scaled
    {-0.370, 0.520, 0.300,-0.180,-0.220,-0.640,-0.560, 0.160},  // that, times the steps shared
    { 1.280, 1.060,-0.130,-0.430,-0.900, 0.030, 0.020, 0.170},  // start in one line, scaled
    {-0.020,-0.370, 0.150, 0.220,-0.290,-0.030, 0.290,-0.100},  // that line is at a wall
    {-0.010, 0.090, 0.030, 0.140,-0.050,-0.140, 0.010, 0.070},  // end in one line
    {-0.250,-0.050, 0.300,-0.190,-0.430, 0.080,-0.380,-0.380},  // that, scaled
    {-0.170,-0.000,-0.050, 0.180,-0.380, 0.110, 0.020,-0.060},  // that line is at a wall
    { 0.070,-0.010,-0.310,-0.110, 0.160, 0.020,-0.140,-0.540},  // one ends where the other starts, scaled
    {-0.250,-0.210, 0.160, 0.030, 0.160,-0.120, 0.150, 0.190},  // start side by side, scaled
    {-0.520, 0.420, 0.160, 0.410,-0.540,-0.020,-0.010, 0.060},  // end side by side, scaled
    { 0.100,-0.120,-0.090,-0.080, 0.080,-0.040, 0.020,-0.050},  // that, at a wall
    {-0.050, 0.150, 0.220, 0.010, 0.040,-0.000, 0.080, 0.150},  // that, and must pass each other
    {-0.080,-0.160,-0.200, 0.140,-0.140,-0.190, 0.020,-0.130},  // just miss each other, scaled
    { 0.090,-0.110, 0.190,-0.590,-0.420,-0.080, 0.400,-0.240},  // chance of being at one wall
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
