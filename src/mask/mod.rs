//! What a host embeds.
