//! `ttt serve`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};

use anyhow::{Context, Result, bail};

use super::{Exit, flags, output};
use crate::app::web;

/// Play and analyse in a browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ttt serve --port 0")]
pub struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8275)]
    port: u16,

    /// The address to listen on; 0.0.0.0 lets a phone on your network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,

    #[command(flatten)]
    seed: flags::Seed,
}

pub fn run(Args { port, host, seed }: Args) -> Result<Exit> {
    let listener = match TcpListener::bind((host.trim_matches(['[', ']']), port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use; give another with --port, or --port 0 for any free one")
        }
        bound => bound.with_context(|| format!("cannot listen on {host}, port {port}"))?,
    };
    let mut address = listener.local_addr()?;
    let open = !address.ip().is_loopback();
    // "Every address" is nothing that a browser can open.
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    output::say(format_args!("http://{address}"))?;
    if open {
        output::note(format_args!(
            "warning: anyone who can reach this machine on port {} can play here, with no password and no encryption.",
            address.port()
        ));
    }
    output::note("Open that address in a browser. Ctrl-C stops the server, and forgets its games.");
    web::serve(listener, seed.get())?;
    Ok(Exit::Yes)
}
