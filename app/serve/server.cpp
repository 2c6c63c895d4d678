// The page's server has one thread, and only checks and relays. Each job runs in a child process,
// which is killed when the page hangs up, so no job can crash the server or outlive its use.
//
// Other sites in the same browser, and other users of the machine, can reach a port on loopback.
// The token keeps both out, and the checks of Host and Origin hold even if it should leak.

#include "server.hpp"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <list>
#include <random>
#include <system_error>

#include "../terminal.hpp"
#include "io/numbers.hpp"
#include "job.hpp"
#include "page_files.hpp"
#include "runtime/context.hpp"
#include "runtime/fail.hpp"

namespace tilecount::app {
namespace {

constexpr std::size_t most_request_bytes = 1 << 20;
constexpr std::size_t most_header_bytes = 1 << 16;
constexpr std::size_t most_answer_bytes = 64 << 20;
constexpr std::size_t most_jobs = 4;
constexpr std::uint64_t usual_job_bytes = std::uint64_t{2} << 30;
constexpr double usual_job_seconds = 600;

constexpr int forbidden = 403;

template <class Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

std::string_view header_of(evhttp_request* request, const char* name) {
  const char* value = evhttp_find_header(evhttp_request_get_input_headers(request), name);
  return value != nullptr ? value : "";
}

void add_headers(evhttp_request* request, const char* type) {
  const auto add = [&](const char* name, const char* value) {
    evhttp_add_header(evhttp_request_get_output_headers(request), name, value);
  };
  add("Content-Type", type);
  add("Content-Security-Policy",
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
      "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
  add("X-Content-Type-Options", "nosniff");
  add("Referrer-Policy", "same-origin");
  add("Cache-Control", "no-store");
}

void reply(evhttp_request* request, int status, const char* type, std::string_view body) {
  add_headers(request, type);
  evbuffer_add(evhttp_request_get_output_buffer(request), body.data(), body.size());
  evhttp_send_reply(request, status, nullptr, nullptr);
}

void refuse(evhttp_request* request, int status, std::string_view why) {
  reply(request, status, "text/plain; charset=utf-8", fmt::format("{}\n", why));
}

/// Passes a child's output on as the answer to a request.
class Relay {
 public:
  Relay(evhttp_request* request, pid_t child, int output, event_base* loop)
      : request_(request),
        child_(child),
        output_(output),
        watch_(event_new(loop, output, EV_READ | EV_PERSIST, on_output, this), event_free) {
    event_add(watch_.get(), nullptr);
    evhttp_connection_set_closecb(evhttp_request_get_connection(request), on_hang_up, this);
  }
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

  [[nodiscard]] bool is_done() const { return watch_ == nullptr; }

 private:
  static void on_hang_up(evhttp_connection*, void* self) {
    kill(static_cast<Relay*>(self)->child_, SIGKILL);
  }

  static void on_output(int, short, void* self) { static_cast<Relay*>(self)->pass_on(); }

  void pass_on() {
    std::array<char, 1 << 16> bytes{};
    const ssize_t size = read(output_, bytes.data(), bytes.size());
    if (size <= 0) return finish("");
    send({bytes.data(), static_cast<std::size_t>(size)});
    if (sent_ > most_answer_bytes) finish("the answer is past the page's limit of 64 MB");
  }

  void send(std::string_view bytes) {
    if (sent_ == 0) {
      add_headers(request_, "application/x-ndjson");
      evhttp_send_reply_start(request_, is_error_line(bytes) ? HTTP_BADREQUEST : HTTP_OK, nullptr);
    }
    sent_ += bytes.size();
    const Owned<evbuffer> chunk(evbuffer_new(), evbuffer_free);
    evbuffer_add(chunk.get(), bytes.data(), bytes.size());
    evhttp_send_reply_chunk(request_, chunk.get());
    is_within_line_ = !bytes.ends_with('\n');
  }

  void finish(std::string_view error) {
    if (!error.empty()) kill(child_, SIGKILL);
    int status = 0;
    waitpid(child_, &status, 0);
    if (error.empty() && (status != 0 || sent_ == 0)) {
      error = WTERMSIG(status) == SIGALRM ? "stopped at the time limit"
                                          : "the job was ended by the system";
    }
    if (!error.empty()) send((is_within_line_ ? "\n" : "") + error_line(error));
    if (evhttp_connection* connection = evhttp_request_get_connection(request_))
      evhttp_connection_set_closecb(connection, nullptr, nullptr);
    evhttp_send_reply_end(request_);
    watch_.reset();
    close(output_);
  }

  evhttp_request* request_;
  pid_t child_;
  int output_;
  Owned<event> watch_;
  std::size_t sent_ = 0;
  bool is_within_line_ = false;
};

class Server {
 public:
  Server(std::uint16_t port, Options limits) : limits_(std::move(limits)) {
    evhttp_set_max_body_size(http_.get(), most_request_bytes);
    evhttp_set_max_headers_size(http_.get(), most_header_bytes);
    evhttp_set_allowed_methods(http_.get(), EVHTTP_REQ_GET | EVHTTP_REQ_POST);
    // So that a client hears the refusal of a long request, and not a reset.
    evhttp_set_flags(http_.get(), EVHTTP_SERVER_LINGERING_CLOSE);
    evhttp_set_gencb(
        http_.get(),
        [](evhttp_request* request, void* self) { static_cast<Server*>(self)->take(request); },
        this);
    evhttp_bound_socket* bound = evhttp_bind_socket_with_handle(http_.get(), "127.0.0.1", port);
    if (bound == nullptr) {
      bad_input("cannot listen on port {}: {}; try another --port", port,
                std::generic_category().message(errno));
    }
    sockaddr_in own{};
    socklen_t size = sizeof own;
    getsockname(evhttp_bound_socket_get_fd(bound), reinterpret_cast<sockaddr*>(&own), &size);
    port_ = ntohs(own.sin_port);
    std::random_device entropy;
    token_ = fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
  }

  [[nodiscard]] std::string address() const {
    return fmt::format("http://127.0.0.1:{}/?{}", port_, token_);
  }

  void run() { event_base_dispatch(loop_.get()); }

 private:
  [[nodiscard]] bool is_own_host(std::string_view host) const {
    const auto is = [&](std::string_view name) {
      return host == fmt::format("{}:{}", name, port_) || (port_ == 80 && host == name);
    };
    return is("127.0.0.1") || is("localhost");
  }

  // In a time that tells nothing of where the two differ.
  [[nodiscard]] bool is_token(std::string_view text) const {
    int differences = text.size() == token_.size() ? 0 : 1;
    for (std::size_t i = 0; i < std::min(text.size(), token_.size()); ++i)
      differences |= text[i] ^ token_[i];
    return differences == 0;
  }

  // The page is at /?TOKEN, and all else at /TOKEN/NAME, so that its modules find each other.
  void take(evhttp_request* request) {
    const std::string_view host = header_of(request, "Host");
    const std::string_view origin = header_of(request, "Origin");
    if (!is_own_host(host) || (!origin.empty() && origin != fmt::format("http://{}", host)))
      return refuse(request, forbidden, "Only the page itself may ask.");
    const std::string_view target = evhttp_request_get_uri(request);
    const bool is_page = target.starts_with("/?");
    const std::vector<std::string_view> parts = split(target, is_page ? '?' : '/');
    if (parts.size() != (is_page ? 2 : 3) || !is_token(parts[1])) {
      return refuse(
          request, forbidden,
          "This address lacks the token of the running 'tilecount serve'. Open the one "
          "that it printed, and paste a kept address into the field 'Open a kept address'.");
    }
    const std::string_view name = is_page ? "index.html" : parts[2];
    const bool is_post = evhttp_request_get_command(request) == EVHTTP_REQ_POST;
    if (name == "job" && is_post) return start_job(request);
    if (is_post || !page_files().contains(name))
      return refuse(request, HTTP_NOTFOUND, "There is no such file.");
    const std::string_view text = page_files().at(name);
    if (name == "index.html") {
      return reply(request, HTTP_OK, "text/html; charset=utf-8",
                   fmt::format(fmt::runtime(text), fmt::arg("token", token_)));
    }
    reply(request, HTTP_OK, name.ends_with(".css") ? "text/css" : "text/javascript", text);
  }

  void start_job(evhttp_request* request) {
    relays_.remove_if([](const Relay& relay) { return relay.is_done(); });
    std::array<int, 2> ends{};
    if (relays_.size() == most_jobs || pipe(ends.data()) != 0)
      return refuse(request, HTTP_SERVUNAVAIL, "Too many jobs are running; stop one first.");
    const pid_t child = fork();
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(ends[1], STDOUT_FILENO);
      closefrom(STDERR_FILENO + 1);
      evbuffer* body = evhttp_request_get_input_buffer(request);
      run_job({reinterpret_cast<const char*>(evbuffer_pullup(body, -1)), evbuffer_get_length(body)},
              limits_);
    }
    close(ends[1]);
    if (child > 0) {
      relays_.emplace_back(request, child, ends[0], loop_.get());
    } else {
      close(ends[0]);
      refuse(request, HTTP_SERVUNAVAIL, "The system allows no more processes.");
    }
  }

  Options limits_;
  Owned<event_base> loop_{event_base_new(), event_base_free};
  Owned<evhttp> http_{evhttp_new(loop_.get()), evhttp_free};
  std::list<Relay> relays_;
  std::uint16_t port_ = 0;
  std::string token_;
};

Options limits_of(const Invocation& invocation) {
  Options limits = parse_options(invocation);
  const Context usual(limits);
  limits.threads = usual.threads();
  if (limits.memory == 0) limits.memory = std::min(usual.memory(), usual_job_bytes);
  limits.time_limit = limits.time_limit.value_or(usual_job_seconds);
  return limits;
}

// What a browser prints must not reach standard output.
void open_browser(std::string address) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  std::string opener = "xdg-open";
  const std::array<char*, 3> arguments{opener.data(), address.data(), nullptr};
  if (posix_spawnp(nullptr, opener.c_str(), &actions, nullptr, arguments.data(), environ) != 0)
    tell("there is no xdg-open, so open that address in a browser");
  posix_spawn_file_actions_destroy(&actions);
}

}  // namespace

void serve(const Invocation& invocation) {
  const std::uint64_t port = parse_number(invocation.port.value_or("0"), "--port");
  if (port > UINT16_MAX) bad_input("--port is at most {}", UINT16_MAX);
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  static_cast<void>(std::signal(SIGALRM, SIG_DFL));
  event_set_log_callback([](int, const char*) {});
  Server server(static_cast<std::uint16_t>(port), limits_of(invocation));
  print(server.address() + '\n');
  if (!invocation.no_browser) open_browser(server.address());
  if (isatty(STDERR_FILENO) != 0) tell("Ctrl-C ends the page");
  server.run();
}

}  // namespace tilecount::app
