plugins {
    kotlin("jvm") version "2.3.20"
    application
}

repositories {
    mavenLocal()
    mavenCentral()
}

dependencies {
    implementation("turnpost:turnpost:${property("turnpostVersion")}")
}

application {
    mainClass = "AppKt"
}
