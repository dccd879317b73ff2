//! The Weierstrass law and the variable-time multiplication of Longa and Gebotys, on every point of small curves.
mod fractional;
mod laws;
mod steps;
mod toy;
