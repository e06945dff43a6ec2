mod pairing;
mod tiles;
