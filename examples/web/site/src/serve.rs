//! `cargo site serve`: plain files, to this computer alone.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Component, Path};
use std::{fs, thread};

use crate::Result;

const LONGEST_REQUEST_BYTES: u64 = 64 << 10;

pub fn serve(dist: &Path, port: u16) -> Result<()> {
    if !dist.join("index.html").is_file() {
        return Err(format!("{} has no page; run `cargo site build` first", dist.display()));
    }
    let cannot_listen =
        |error| format!("cannot listen on port {port}: {error}; try `cargo site serve PORT`");
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
    println!("http://{}/", listener.local_addr().map_err(cannot_listen)?);
    thread::scope(|threads| {
        for stream in listener.incoming().flatten() {
            // A browser that hangs up is no fault of the server's.
            threads.spawn(move || _ = answer(&stream, dist));
        }
    });
    Ok(())
}

fn answer(mut stream: &TcpStream, dist: &Path) -> io::Result<()> {
    let lines = BufReader::new(stream.take(LONGEST_REQUEST_BYTES)).lines();
    let head: Vec<String> =
        lines.map_while(io::Result::ok).take_while(|it| !it.is_empty()).collect();
    let path = head.first().and_then(|line| requested_path(line));
    let (status, kind, body) = match path.map(|path| (path, fs::read(dist.join(path)))) {
        Some((path, Ok(body))) => ("200 OK", media_type(path), body),
        _ => ("404 Not Found", "text/plain", b"There is no such file.\n".to_vec()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), &body].concat())
}

/// `None` unless it is a GET of something inside the folder.
fn requested_path(request_line: &str) -> Option<&str> {
    let path = request_line.strip_prefix("GET /")?.split([' ', '?']).next()?;
    let is_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then_some(if path.is_empty() { "index.html" } else { path })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => "application/octet-stream",
    }
}
