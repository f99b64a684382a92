//! The importers on the public model files.
