//! The oblivious function in batches.
use super::{Blind, Frame, ServerKey, domain, not_identity};
use crate::Error;
use crate::batch::{self, Batch, Chunk, common_length, fill, invert_all, merge};
use crate::fourq::Point;
use alloc::vec::Vec;
use fourfold_kernels::fourq::RawPoint;
use fourfold_kernels::wiped::Wiped;
use sha2::Sha512;

fn received(chunk: Chunk, encoded: &[[u8; 32]]) -> Vec<Result<RawPoint, Error>> {
    let points = chunk.check_subgroup(chunk.decode(encoded.iter()));
    points.into_iter().map(|point| Ok(not_identity(Point::from_raw(point?))?.0.0)).collect()
}

fn outputs(chunk: Chunk, inputs: &[impl AsRef<[u8]>], points: &[RawPoint]) -> Wiped<[u8; 64]> {
    let encoded = chunk.compress(points);
    let frames: Vec<_> =
        inputs.iter().zip(encoded.iter()).map(|(input, point)| Frame::new(input.as_ref(), point)).collect();
    chunk.hash::<Sha512>(frames.iter().zip(inputs).map(|(frame, input)| frame.around(input.as_ref())))
}

impl ServerKey {
    /// [`Self::respond`] to each request.
    pub fn respond_many(&self, batch: &Batch, requests: &[[u8; 32]]) -> Vec<Result<[u8; 32], Error>> {
        batch.run(requests.len(), Err(Error::NotOnCurve), |chunk: Chunk, range, out| {
            let requests = received(chunk, &requests[range]);
            let mut points = batch::accepted(&requests);
            chunk.mul((0..points.len()).map(|_| &self.0), &mut points);
            fill(out, merge(requests, chunk.compress(&points).iter(), |_, response| Ok(*response)))
        })
    }

    /// [`Self::evaluate`] of each input.
    pub fn evaluate_many(&self, batch: &Batch, inputs: &[impl AsRef<[u8]> + Sync]) -> Vec<[u8; 64]> {
        batch.run(inputs.len(), [0; 64], |chunk: Chunk, range, out| {
            let mut points = domain().hash_chunk(chunk, &inputs[range.clone()]);
            chunk.mul(range.clone().map(|_| &self.0), &mut points);
            out.copy_from_slice(&outputs(chunk, &inputs[range], &points))
        })
    }
}

impl Blind {
    /// [`Self::request`] of each blind and its input.
    pub fn request_many(
        batch: &Batch,
        blinds: &[Self],
        inputs: &[impl AsRef<[u8]> + Sync],
    ) -> Result<Vec<[u8; 32]>, Error> {
        Ok(batch.run(common_length([blinds.len(), inputs.len()])?, [0; 32], |chunk: Chunk, range, out| {
            let mut points = domain().hash_chunk(chunk, &inputs[range.clone()]);
            chunk.mul(blinds[range].iter().map(|blind| &blind.0), &mut points);
            out.copy_from_slice(&chunk.compress(&points))
        }))
    }

    /// [`Self::finalize`] of each blind, its input and its response.
    pub fn finalize_many(
        batch: &Batch,
        blinds: &[Self],
        inputs: &[impl AsRef<[u8]> + Sync],
        responses: &[[u8; 32]],
    ) -> Result<Vec<Result<[u8; 64], Error>>, Error> {
        let count = common_length([blinds.len(), inputs.len(), responses.len()])?;
        Ok(batch.run(count, Err(Error::NotOnCurve), |chunk: Chunk, range, out| {
            let responses = received(chunk, &responses[range.clone()]);
            let accepted: Vec<usize> =
                range.zip(&responses).filter(|(_, point)| point.is_ok()).map(|(i, _)| i).collect();
            let inverses = invert_all(accepted.iter().map(|&i| &blinds[i].0));
            let mut points = batch::accepted(&responses);
            chunk.mul(inverses.iter().map(|inverse| inverse.as_ref().expect("no blind is zero")), &mut points);
            let inputs: Vec<_> = accepted.iter().map(|&i| inputs[i].as_ref()).collect();
            fill(out, merge(responses, outputs(chunk, &inputs, &points).iter(), |_, output| Ok(*output)))
        }))
    }
}
