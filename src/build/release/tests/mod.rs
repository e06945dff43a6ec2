mod lock;
mod rotation;
mod withdrawn;
