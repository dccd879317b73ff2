//! F_p and F_p².
use fourfold::fourqlib::{self as library, difference, half, inverse, negative, product, residue, square, sum};

use crate::buffer::Bytes;

/// An element of F_p is the real part of one of F_p².
fn get<const N: usize>(buffer: &Bytes<N>) -> library::Bytes {
    let mut element = [0; 32];
    element[..N].copy_from_slice(&*buffer.get());
    element
}

fn set<const N: usize>(buffer: &Bytes<N>, element: library::Bytes) {
    buffer.set(std::array::from_fn(|i| element[i]))
}

macro_rules! functions {
    ($size:literal: $($name:ident($($parameter:ident),*): $out:ident = $function:path[$($operand:ident),*];)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: &Bytes<$size>),*) {
            set($out, $function($(&get($operand)),*))
        }
    )*};
}

functions! { 16:
    fpcopy1271(a, c): c = Clone::clone[a];
    mod1271(a): a = residue[a];
    fpneg1271(a): a = negative[a];
    fpadd1271(a, b, c): c = sum[a, b];
    fpsub1271(a, b, c): c = difference[a, b];
    fpmul1271(a, b, c): c = product[a, b];
    fpsqr1271(a, c): c = square[a];
    fpdiv1271(a): a = half[a];
    fpinv1271(a): a = inverse[a];
    fpexp1251(a, c): c = library::inverse_root_of_real[a];
}

functions! { 32:
    fp2zero1271(a): a = Default::default[];
    fp2copy1271(a, c): c = Clone::clone[a];
    fp2neg1271(a): a = negative[a];
    fp2add1271(a, b, c): c = sum[a, b];
    fp2sub1271(a, b, c): c = difference[a, b];
    fp2mul1271(a, b, c): c = product[a, b];
    fp2sqr1271(a, c): c = square[a];
    fp2inv1271(a): a = inverse[a];
}
