//! The targets, and the programs that link and run their code.

/// A Rust target.
#[derive(Clone)]
pub struct Target {
    pub triple: String,
    /// Present for the targets whose programs can be linked and run.
    pub linux: Option<&'static Linux>,
}

/// A Linux target, with Debian's names for its parts.
pub struct Linux {
    pub name: &'static str,
    triple: &'static str,
    /// Starts the names of the compiler and its tools, and names the C library's folder in `/usr`.
    gnu: &'static str,
    debian: &'static str,
    pub qemu: &'static str,
    /// The core that qemu emulates unless it is told another.
    pub cpu: &'static str,
}

/// MinGW links for it, and Wine runs its programs.
pub const WINDOWS: &str = "x86_64-pc-windows-gnu";

pub static LINUX: [Linux; 3] = [
    Linux {
        name: "armv7",
        triple: "armv7-unknown-linux-gnueabihf",
        gnu: "arm-linux-gnueabihf",
        debian: "armhf",
        qemu: "qemu-arm",
        cpu: "cortex-a15",
    },
    Linux {
        name: "aarch64",
        triple: "aarch64-unknown-linux-gnu",
        gnu: "aarch64-linux-gnu",
        debian: "arm64",
        qemu: "qemu-aarch64",
        cpu: "cortex-a57",
    },
    Linux {
        name: "i686",
        triple: "i686-unknown-linux-gnu",
        gnu: "i686-linux-gnu",
        debian: "i386",
        qemu: "qemu-i386",
        cpu: "max",
    },
];

impl Target {
    /// Takes a short name or a triple.
    pub fn parse(name: &str) -> Result<Self, String> {
        match LINUX.iter().find(|linux| [linux.name, linux.triple].contains(&name)) {
            Some(linux) => Ok(linux.target()),
            None if name == "windows" => Self::parse(WINDOWS),
            None if name.contains('-') => Ok(Self { triple: name.to_owned(), linux: None }),
            None => Err("expected armv7, aarch64, i686, windows or a target triple".to_owned()),
        }
    }

    /// The environment variable for one of Cargo's settings for this target.
    pub fn setting(&self, key: &str) -> String {
        format!("CARGO_TARGET_{}_{key}", self.triple.to_uppercase().replace(['-', '.'], "_"))
    }
}

impl Linux {
    pub fn target(&'static self) -> Target {
        Target { triple: self.triple.to_owned(), linux: Some(self) }
    }

    /// The name of `gcc`, `nm` or the like for this target.
    pub fn tool(&self, tool: &str) -> String {
        format!("{}-{tool}", self.gnu)
    }

    /// The Debian packages of the compiler and the C library.
    pub fn packages(&self) -> String {
        format!("gcc-{} libc6-dev-{}-cross", self.gnu, self.debian)
    }

    /// The command line that goes before a program's own.
    pub fn runner(&self, cpu: &str) -> String {
        // Without the library path, the loader would prefer a 32-bit C library of the host to its own.
        format!("{} -cpu {cpu} -L /usr/{gnu} -E LD_LIBRARY_PATH=/usr/{gnu}/lib", self.qemu, gnu = self.gnu)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_triples_give_the_same_target() {
        for name in ["armv7", "armv7-unknown-linux-gnueabihf"] {
            let target = Target::parse(name).unwrap();
            assert_eq!(target.setting("LINKER"), "CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_LINKER");
            assert_eq!(target.linux.unwrap().tool("gcc"), "arm-linux-gnueabihf-gcc");
        }
        assert!(Target::parse("thumbv7em-none-eabi").unwrap().linux.is_none());
        assert!(Target::parse("arm").is_err());
    }
}
