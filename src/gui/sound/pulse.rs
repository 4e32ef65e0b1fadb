//! Plays sounds on Linux, through PulseAudio or PipeWire. The sound server keeps each sound and
//! plays it by name, so no stream stays open between moves.

use std::ffi::{CStr, CString};
use std::io::Read;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use anyhow::{Context, Result};
use gomoku_app::Sound;
use pulseaudio::protocol::{self, Command, CommandReply};

use super::synth;

/// How long a read or a write on the server's socket may take.
const TIMEOUT: Duration = Duration::from_secs(2);
/// The protocol's number for a volume of 100%.
const FULL_VOLUME: u32 = 0x10000;

/// A connection to the sound server.
pub struct Device {
    socket: UnixStream,
    /// The newest version of the protocol that both ends speak.
    version: u16,
    /// The sounds that the server has been given on this connection.
    uploaded: Vec<Sound>,
}

impl Device {
    pub fn open() -> Result<Self> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().context("no server")?)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let version = protocol::MAX_VERSION;
        let mut device = Self { socket, version, uploaded: Vec::new() };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // The server wants a cookie of this length even where it knows us by our user id.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth =
            protocol::AuthParams { version, supports_shm: false, supports_memfd: false, cookie };
        let reply: protocol::AuthReply = device.ask(Command::Auth(auth))?;
        device.version = version.min(reply.version);

        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Gomoku");
        device.ask::<protocol::SetClientNameReply>(Command::SetClientName(props))?;
        Ok(device)
    }

    pub fn play(&mut self, sound: Sound) -> Result<()> {
        let name = match sound {
            Sound::Stone => c"gomoku-stone",
            Sound::Victory => c"gomoku-victory",
            Sound::End => c"gomoku-end",
            Sound::LowTime => c"gomoku-low-time",
            Sound::Call => c"gomoku-call",
        };
        if !self.uploaded.contains(&sound) {
            self.upload(name, &synth::samples(sound))?;
            self.uploaded.push(sound);
        }
        self.exchange(Command::PlaySample(protocol::PlaySampleParams {
            sink_index: None,
            sink_name: Some(protocol::DEFAULT_SINK.into()),
            volume: FULL_VOLUME,
            name: name.into(),
            props: protocol::Props::new(),
        }))?;
        Ok(())
    }

    /// Has the server keep `samples` under `name`. They are sent in blocks of 32 KiB.
    fn upload(&mut self, name: &CStr, samples: &[f32]) -> Result<()> {
        let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        let stream: protocol::CreateUploadStreamReply =
            self.ask(Command::CreateUploadStream(protocol::UploadStreamParams {
                media_name: Some(CString::from(name)),
                sample_spec: protocol::SampleSpec {
                    format: protocol::SampleFormat::Float32Le,
                    channels: 1,
                    sample_rate: synth::RATE,
                },
                channel_map: protocol::ChannelMap::mono(),
                length: bytes.len() as u32,
                props: protocol::Props::new(),
            }))?;
        for block in bytes.chunks(32 << 10) {
            protocol::write_memblock(&mut self.socket, stream.channel, block, 0)?;
        }
        self.exchange(Command::FinishUploadStream(stream.channel))?;
        Ok(())
    }

    /// Sends `command`, and returns the server's reply to it.
    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R> {
        let packet = self.exchange(command)?;
        let (_sequence_number, reply) =
            protocol::read_reply_message(&mut &packet[..], self.version)?;
        Ok(reply)
    }

    /// Sends `command`, and returns the packet that says it worked.
    fn exchange(&mut self, command: Command) -> Result<Vec<u8>> {
        // Only one command is under way at a time, so they need not be told apart.
        let sequence_number = 0;
        protocol::write_command_message(&mut self.socket, sequence_number, &command, self.version)?;
        loop {
            let mut packet = vec![0; protocol::DESCRIPTOR_SIZE];
            self.socket.read_exact(&mut packet)?;
            let length = protocol::read_descriptor(&mut &packet[..])?.length;
            (&self.socket).take(length.into()).read_to_end(&mut packet)?;
            match protocol::read_ack_message(&mut &packet[..]) {
                // The server also sends requests for data and notices. Such a packet is skipped.
                Err(protocol::ProtocolError::Invalid(_)) => {}
                answer => return Ok(answer.map(|_| packet)?),
            }
        }
    }
}
