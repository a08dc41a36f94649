fn main() -> std::process::ExitCode {
    lotse::run()
}
