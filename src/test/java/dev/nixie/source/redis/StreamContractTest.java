package dev.nixie.source.redis;

import dev.nixie.fixture.Agents;
import dev.nixie.letter.Mask;
import dev.nixie.payload.PayloadRules;
import dev.nixie.profile.Profile;
import dev.nixie.secret.Passwords;
import dev.nixie.settings.Setting;
import dev.nixie.source.Source;
import dev.nixie.source.SourceContract;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

class StreamContractTest extends SourceContract {
  @RegisterExtension final Agents agents = new Agents();
  private final Profile profile = Profile.read(agents.store.profile("ana"));
  private final RedisServer server =
      new RedisServer("cache", profile.connections().get("cache"), Map.of(), Passwords.NONE);
  private final Setting mapping = profile.sources().getFirst().mapping();
  private final Source source =
      new StreamSource(
          new RedisStream(server, Agents.NODE + ":dlq"),
          StreamSpec.read(mapping, new PayloadRules(mapping.get("payload"), Map.of(), Mask.USUAL)));
  private int failed;

  @BeforeEach
  void subscribe() {
    agents.subscribe(Agents.NODE, "node");
  }

  @AfterEach
  void disconnect() {
    server.close();
  }

  @Override
  protected Source source() {
    return source;
  }

  @Override
  protected String addDead(String payload) {
    return agents.dead(payload);
  }

  @Override
  protected List<String> delivered() {
    return agents.payloads(Agents.NODE).stream().skip(failed).toList();
  }

  @Override
  protected void failDelivered() {
    failed = agents.payloads(Agents.NODE).size();
    agents.failWaiting();
  }

  @Override
  protected <T> T writing(Supplier<T> write) {
    return write.get();
  }
}
